"""Plan a study of many plays, run it, code it, compare its treatments, and hand it over."""

from service.cli.studies import coding, findings, plans, plays

SUBCOMMANDS = (
    *(plans.new, plans.demo, plans.list_, plans.show, plans.revise, plans.links),
    *(plays.start, plays.join, plays.leave_out, plays.put_back, plays.answer, plays.settle),
    *(coding.texts, coding.code),
    *(findings.size, findings.compare, findings.export),
)
