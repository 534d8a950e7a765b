#!/usr/bin/env bash
# Lints all JavaScript, type-checks the page, and drives the release binary's page and the static site in browsers.
set -euo pipefail

npm run --silent lint
npm run --silent typecheck
GUNBAI_SITE="${CARGO_TARGET_DIR:-$PWD/target}/site" npm test
