from facedown.cli.main import main

main()
