from opdiff.cli import main

main()
