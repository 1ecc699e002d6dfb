import { newGameForm } from "../forms/new-game";
import { create } from "../net/http";
import { $ } from "../shared/dom";
import { pageData } from "../shared/setup";

const { scenario } = $("#new-game").dataset;
$("#new-game").append(newGameForm(pageData(), (settings) => create("/v1/games", { scenario, ...settings })));
