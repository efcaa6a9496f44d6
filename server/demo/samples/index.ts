import { backup } from "./backup/index.ts";
import { ledger } from "./ledger/index.ts";
import { trail } from "./trail/index.ts";

export const SAMPLES = [ledger, trail, backup];

export const USER_INSTRUCTIONS = `# Preferences

- Keep commits small, with a subject in the imperative.
- Ask before adding a dependency.
- When a test fails, show its output before proposing a fix.
`;
