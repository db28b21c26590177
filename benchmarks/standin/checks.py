"""What Discord would reject, so that a fast wrong answer never counts as an answer."""

from collections.abc import Iterator

from benchmarks.standin.payloads import FILE_SIZE_LIMIT, Json


def message_problems(message: Json, files: dict[str, bytes]) -> Iterator[str]:
    if not (message["content"] or message["embeds"] or message["components"] or message["attachments"]):
        yield "an empty message"
    yield from _over("characters of content", len(message["content"]), 2000)
    yield from _over("embeds", len(message["embeds"]), 10)
    yield from _over("files", len(files), 10)
    for content in files.values():
        yield from _over("bytes in a file", len(content), FILE_SIZE_LIMIT)

    total = 0
    for embed in message["embeds"]:
        yield from _over("fields", len(embed.get("fields", ())), 25)
        for part, text, limit in embed_texts(embed):
            total += len(text)
            yield from _over(f"characters in an embed's {part}", len(text), limit)
        picture = embed.get("image", {}).get("url", "").removeprefix("attachment://")
        if picture and all(picture != attached["filename"] for attached in message["attachments"]):
            yield f"{picture} is shown but not attached"
    yield from _over("characters in embeds", total, 6000)

    yield from _over("rows of buttons", len(message["components"]), 5)
    ids = []
    for row in message["components"]:
        yield from _over("buttons in a row", len(row["components"]), 5)
        for button in row["components"]:
            yield from _over("characters in a label", len(button.get("label", "")), 80)
            if "custom_id" in button:
                ids.append(button["custom_id"])
                yield from _over("characters in a custom_id", len(button["custom_id"]), 100)
    if len(set(ids)) < len(ids):
        yield "two buttons share a custom_id"


def choice_problems(choices: list[Json]) -> Iterator[str]:
    yield from _over("choices", len(choices), 25)
    for choice in choices:
        if not (0 < len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100):
            yield f"the choice {choice} is empty or too long"


def embed_texts(embed: Json) -> Iterator[tuple[str, str, int]]:
    """Each text that an embed has: which part it is, the text, and the most characters that it may hold."""
    if "author" in embed:
        yield "author", embed["author"]["name"], 256
    if "title" in embed:
        yield "title", embed["title"], 256
    if "description" in embed:
        yield "description", embed["description"], 4096
    for field in embed.get("fields", ()):
        yield "field name", field["name"], 256
        yield "field value", field["value"], 1024
    if "footer" in embed:
        yield "footer", embed["footer"]["text"], 2048


def _over(what: str, count: int, limit: int) -> tuple[str, ...]:
    return (f"{count} {what}, over the limit of {limit}",) if count > limit else ()
