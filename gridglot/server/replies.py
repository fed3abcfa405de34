"""The replies that are not the library's own models."""

from dataclasses import dataclass
from typing import Literal, Self

from pydantic import BaseModel, Field

from gridglot.describing.description import Description
from gridglot.formats.registry import Format
from gridglot.writing.conversion import Conversion

JSON, SVG, PNG = "application/json", "image/svg+xml", "image/png"


@dataclass(frozen=True)
class Reply:
    """An HTTP response, without a web framework."""

    content: str | bytes
    media_type: str = JSON
    status: int = 200


class DescriptionReply(Description):
    text: str


class TemplateReply(BaseModel):
    ruleset: str = Field(description="TOML. Untouched, it changes no verdict.")
    brief: str = Field(description="Markdown, for a friend or a language model.")


class EditReply(Conversion):
    changes: tuple[str, ...] = Field(description="Each rule or doubt that the puzzle gained or lost.")


class CodeReply(BaseModel):
    code: str


class FormatInfo(BaseModel):
    name: str = Field(description="What `to` takes.")
    title: str
    is_read: bool
    is_written: bool
    is_link: bool = Field(description="Whether an app opens it from a link.")

    @classmethod
    def of(cls, format: Format) -> Self:
        return cls(
            name=format.name,
            title=format.title,
            is_read=format.reader is not None,
            is_written=format.writer is not None,
            is_link=format.is_link,
        )


class Health(BaseModel):
    status: Literal["ok"]
    version: str


class Refusal(BaseModel):
    detail: str = Field(description="What went wrong, and how to fix it.")
    code: str = Field(default="bad-input", description="The kind of fault, which never changes its name.")
