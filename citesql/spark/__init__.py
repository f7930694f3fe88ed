"""Running the same definitions on Spark. No module outside this package imports PySpark."""
