services:
  # oAMF looks the service up by the repository's name, and needs the port as HOST:CONTAINER.
  spacy-argmine:
    build: .
    image: spacy-argmine
    command: ["--allow-host", "spacy-argmine"]
    # This opens the port to your network. For this machine alone, write "127.0.0.1:8000:8000".
    ports:
      - "8000:8000"
