from gridglot.cli import main

if __name__ == "__main__":  # batch workers may import this module again
    main()
