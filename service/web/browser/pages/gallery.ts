import { AnswerForm } from "../forms/form";
import type { Schema } from "../forms/schema";
import { all } from "../shared/dom";
import { pageData } from "../shared/setup";

const { forms } = pageData<{ forms: Schema[] }>();
for (const place of all(".forms")) place.append(...forms.map((schema) => new AnswerForm(schema, { send() {} }).node));
