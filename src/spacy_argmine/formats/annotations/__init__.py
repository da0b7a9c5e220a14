"""The files of annotation tools and corpora, a folder or a module for each, and what they share."""
