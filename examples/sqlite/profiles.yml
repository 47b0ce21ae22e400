default: library
profiles:
  library:
    uri: sqlite:library.db
