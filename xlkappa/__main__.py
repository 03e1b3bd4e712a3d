from xlkappa.hosts.cli import main

main()
