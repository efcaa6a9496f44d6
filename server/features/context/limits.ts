/** Claude Code's limits, as its documentation gives them. */
export const MAX_INSTRUCTION_LINES = 200;
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
export const MAX_INDEX_LINES = 200;
export const MAX_INDEX_BYTES = 25_000;
export const MAX_IMPORT_HOPS = 4;
export const MAX_SKILL_DESCRIPTION = 1536;
export const MAX_FOLDER_NAME = 200;

/** Ours. */
export const MAX_HANDOFF_LINES = 150;
export const OLD_MEMORY_DAYS = 90;
export const MAX_WALKED_ENTRIES = 250_000;
export const MAX_DOCS = 2000;
/** How much of one file is searched for headings and references. */
export const MAX_PARSED_CHARACTERS = 256_000;
/** Besides the folders that hold a listed or mentioned file, the shallowest ones are watched for new files. */
export const MAX_WATCHED_FOLDERS = 400;
