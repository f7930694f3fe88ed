from citesql.cli import main

main()
