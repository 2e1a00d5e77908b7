from a22.main import main

if __name__ == "__main__":
    main()
