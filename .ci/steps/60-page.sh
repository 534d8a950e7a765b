#!/usr/bin/env bash
# Lints all JavaScript, type-checks the page, and drives the release binary's page in Chromium.
set -euo pipefail

npm run --silent lint
npm run --silent typecheck
npm test
