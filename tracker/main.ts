#!/usr/bin/env node
import { program } from "commander";
import { VERSION } from "#shared/version.ts";

program.name("td-lite").version(`td-lite ${VERSION}`).parse();
