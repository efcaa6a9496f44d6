#!/usr/bin/env node
import { program } from "commander";
import { VERSION } from "#shared/version.ts";

program.name("td-tower").version(`td-tower ${VERSION}`).parse();
