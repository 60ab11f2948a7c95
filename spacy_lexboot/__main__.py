"""`python -m spacy_lexboot` is the `lexboot` command."""

from .cli import main

if __name__ == "__main__":
    main()
