#!/bin/sh
# A hook that is one sqlite3 command. As Claude Code's UserPromptSubmit hook it
# prints the notes that bear on the prompt, and records the prompt.
# Usage, in a project's folder: hook.sh LIBRARY < PAYLOAD
#
# The payload is read as data, never as SQL. JSON cannot hold the separators of
# --ascii, so all of it is one value.
sqlite3 -init /dev/null .engram-cc/ecc.db \
  ".load '$1'" \
  ".timeout 1000" \
  "CREATE TEMP TABLE payload(json)" \
  ".import --ascii --schema temp '|cat' payload" \
  "SELECT ecc_remind(json ->> 'prompt', json_object('session', json ->> 'session_id')) FROM payload" \
  ".once /dev/null" \
  "SELECT ecc_capture(json_object('kind', 'prompt', 'session', json ->> 'session_id', 'text', json ->> 'prompt')) FROM payload" ||
  true # A hook never stops the assistant.
