"""Discussions: replies that are nested or name their parent, and posts that were rejected."""

from spacy_argmine.formats.texts.threads._moderation import moderation_columns, rejection
from spacy_argmine.formats.texts.threads._nested import opening_posts, posts
from spacy_argmine.formats.texts.threads._replies import AUTHOR, REPLY_TO, Thread
