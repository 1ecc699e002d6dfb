"""The messages that wait on control. All the others are only in the record."""

from collections.abc import Mapping
from typing import NamedTuple

from domain import events as e
from domain.table_fold import without


class Mail(NamedTuple):
    held: Mapping[int, e.MessageReviewed | None] = {}
    """By message: the delay that control has put on it, if any."""

    requests: Mapping[int, int] = {}
    """By each request that is still to be answered: when it is due."""

    requests_made: Mapping[str, int] = {}
    """By seat."""


def fold_mail(mail: Mail, event: e.Event) -> Mail:
    match data := event.data:
        case e.MessageSent(held=True):
            return mail._replace(held={**mail.held, event.n: None})
        case e.MessageReviewed(decision="delayed"):
            return mail._replace(held={**mail.held, data.message: data})
        case e.MessageReviewed():
            return mail._replace(held=without(mail.held, data.message))
        case e.RequestOpened():
            made = {**mail.requests_made, data.seat: data.number}
            return Mail(mail.held, {**mail.requests, data.request: data.due}, made)
        case e.RequestChanged(state="answered" | "declined"):
            return mail._replace(requests=without(mail.requests, data.request))
        case e.RequestChanged(due=int(due)):
            return mail._replace(requests={**mail.requests, data.request: due})
    return mail
