from influence.cli.main import main

main()
