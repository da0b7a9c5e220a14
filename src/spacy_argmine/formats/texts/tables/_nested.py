"""The posts of a thread whose JSON holds each reply inside the post that it answers."""

from collections.abc import Iterator
from typing import Any

from spacy_argmine.formats._source import Source
from spacy_argmine.formats.texts._cells import ID_NAMES, is_text_name, plain_name
from spacy_argmine.formats.texts.tables._posts import REPLY_TO

Post = dict[str, Any]

_REPLIES = ("children", "replies", "comments", "kids", "child comments", "subcomments")
# What Reddit, YouTube and GraphQL put around a list of posts, or around one.
_AROUND_LISTS = ("data", "children", "comments", "items", "nodes", "edges")


def opening_posts(value: Any) -> list[Post]:
    """The posts that start a file's threads, if it is Reddit's or is itself a post."""
    if isinstance(value, dict) and value.get("kind") != "Listing":
        is_post = _id_key(value) or any(_text_key(value)) or "title" in value
        return [value] if is_post and any(_replies(value).values()) else []
    listings = value if isinstance(value, list) else [value]
    if not all(isinstance(item, dict) and item.get("kind") == "Listing" for item in listings):
        return []
    found = [_listed(listing) for listing in listings]
    # A page of Reddit is a listing of its one opening post, and then one of the comments.
    if len(found) == 2 and len(found[0]) == 1:
        return [{**_unwrapped(found[0][0]), "replies": found[1]}]
    return [post for listing in found for post in listing]


def posts(
    post: Post, place: str, source: Source, with_titles: bool, parent: str = ""
) -> Iterator[Post]:
    """The post and all below it. One without an id goes by its `place`, such as `2.1`."""
    if post.get("kind") == "more":
        source.dropped("link to replies that the file does not hold")
        return
    post = _unwrapped(post)
    lists = _replies(post)
    replies = [reply for found in lists.values() for reply in found]
    if not (lists or parent):
        yield post
        return
    own = {key: value for key, value in post.items() if key not in lists}
    id_ = place if own.get(_id_key(own)) is None else own[_id_key(own)]
    own |= {"id": id_, REPLY_TO: parent}
    if parent or not replies or (own := _as_opening(own, _unwrapped(replies[0]), with_titles)):
        yield own
    above = f"{place}." if own or place != "1" else ""
    for number, reply in enumerate(replies, 1):
        yield from posts(reply, f"{above}{number}", source, with_titles, str(id_))


def _as_opening(post: Post, reply: Post, with_titles: bool) -> Post:
    """The post with its words under the key that its replies use. A mere heading is no post."""
    key = next(_text_key(reply), None)
    if key is None or post.get(key):
        return post
    body = next((post[name] for name in _text_key(post)), post.get("selftext"))
    words = "\n\n".join(
        part for part in (post.get("title"), body) if part and isinstance(part, str)
    )
    rest = {
        name: v for name, v in post.items() if name not in ("title", "selftext", *_text_key(post))
    }
    return {**rest, key: words} if body or (words and with_titles) else {}


def _replies(post: Post) -> dict[str, list[Post]]:
    """The lists of replies, by key. They have a usual name, or are shaped like the post."""
    lists = {}
    for key, value in post.items():
        if isinstance(value, list | dict):
            found = _listed(value)
            is_named = plain_name(key) in _REPLIES and (found or not value)
            if is_named or any(key in r or {*_text_key(r)} & {*_text_key(post)} for r in found):
                lists[key] = found
    return lists


def _listed(value: Any) -> list[Post]:
    while isinstance(value, dict):
        value = next((value[key] for key in _AROUND_LISTS if key in value), None)
    is_posts = isinstance(value, list) and all(isinstance(item, dict) for item in value)
    return value if is_posts else []


def _unwrapped(post: Post) -> Post:
    match post:
        case {"kind": "t1" | "t3", "data": dict(inner)} | {"node": dict(inner)}:
            return {key: value for key, value in inner.items() if not key.endswith("_html")}
        case {"snippet": {"topLevelComment": dict(inner)}}:
            return {**_unwrapped(inner), "replies": post.get("replies", [])}
        case {"snippet": {"textOriginal": str(text)} as snippet}:
            return {"id": post.get("id"), "text": text, "author": snippet.get("authorDisplayName")}
    return post


def _text_key(post: Post) -> Iterator[str]:
    return (
        key for key, value in post.items() if value and isinstance(value, str) and is_text_name(key)
    )


def _id_key(post: Post) -> str:
    names = {plain_name(key): key for key in post}
    return next((names[name] for name in ID_NAMES if name in names), "")
