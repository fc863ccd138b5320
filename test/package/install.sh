#!/usr/bin/env bash
# Installs the committed tree as a user would, into empty projects, and uses it there. It needs a registry.
# Usage: test/package/install.sh [npm-tarball pnpm-tarball npm-git pnpm-git init]
set -euo pipefail

checkout=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
for name in $(compgen -e | grep -E '^(ANTHROPIC_|STAGEFLAG_|DISCORD_)'); do unset "$name"; done
export npm_config_audit=false npm_config_fund=false npm_config_loglevel=error npm_config_update_notifier=false

source=$work/source
git clone --quiet "$checkout" "$source"
manifest() { node -p "require('$source/package.json').$1"; }
pnpm() { npx -y "$(manifest packageManager)" "$@"; }
step() { printf '\n== %s\n' "$*"; }
fail() { echo "FAILED: $*" >&2 && exit 1; }

# Runs a command, which must succeed and print the pattern.
prints() {
  local pattern=$1 output
  shift
  output=$("$@" 2>&1) && grep -Eq "$pattern" <<<"$output" || fail "$* should print /$pattern/:"$'\n'"$output"
}

# Runs a command, which must fail and print the pattern.
refuses() {
  local pattern=$1 output
  shift
  ! output=$("$@" 2>&1 </dev/null) && grep -Eq "$pattern" <<<"$output" || fail "$* should refuse with /$pattern/:"$'\n'"$output"
}

step 'A fresh clone installs and plays in one command'
cd "$source"
prints 'The d6 shows' pnpm start <<<'/roll_dice sides:6'

step 'The package'
tarball=$work/$(npm pack --silent --pack-destination "$work")
node_modules/.bin/publint run "$tarball" --strict
if tar -tzf "$tarball" | grep -E '(^|/)(test|bench|examples)/|\.test\.'; then fail 'the package holds tests'; fi

use() {
  local manager=$1 spec=$2
  step "$manager add $spec"
  cd "$(mktemp -d "$work/project.XXXX")"
  echo '{ "private": true, "type": "module" }' >package.json
  # pnpm builds a git dependency only if that very commit is allowed.
  echo "onlyBuiltDependencies: ['stageflag@$spec#$(git -C "$source" rev-parse HEAD)']" >pnpm-workspace.yaml
  "$manager" add "$spec" discord.js@14 @types/node@20 typescript@7 typescript-5@npm:typescript@5.9
  (cd "$source" && tar -c examples/tavern/scenario.ts test/package/consumer.ts) | tar -x

  local flags=(--strict --module nodenext --target es2023 --types node --skipLibCheck --rewriteRelativeImportExtensions)
  for compiler in typescript-5 typescript; do
    node "node_modules/$compiler/bin/tsc" "${flags[@]}" --outDir built test/package/consumer.ts
  done
  node built/test/package/consumer.js

  prints "^$(manifest version)$" node_modules/.bin/stageflag --version
  prints '^0 errors' node_modules/.bin/stageflag check examples/tavern
  prints 'The d6 shows' node_modules/.bin/stageflag play examples/tavern <<<'/roll_dice sides:6'

  mkdir commonjs
  echo '{ "type": "commonjs" }' >commonjs/package.json
  cp examples/tavern/scenario.ts commonjs/tavern.ts
  echo "import tavern from './tavern.ts'; export default await tavern;" >commonjs/scenario.ts
  prints '^0 errors' node_modules/.bin/stageflag check commonjs
  cp built/examples/tavern/scenario.js commonjs
  refuses '"type": "module"' node_modules/.bin/stageflag check commonjs/scenario.js
  echo '{}' >commonjs/package.json
  refuses '"type": "module"' node_modules/.bin/stageflag check commonjs/scenario.js
}

use_new_project() {
  local manager=$1 folder=$2
  step "The project in $folder, with $manager"
  cd "$folder"
  "$manager" install
  for command in stageflag tsx tsc; do
    [[ -x node_modules/.bin/$command ]] || fail "$manager install should put $command in $folder"
  done
  prints '^0 errors' "$manager" run check
  prints 'pass 2' "$manager" test
  prints 'lifts the gate' "$manager" run play <<<'What a lovely bridge, you handsome troll.'
}

[[ $# -gt 0 ]] || set -- npm-tarball pnpm-tarball npm-git pnpm-git init
for trial in "$@"; do
  case $trial in
  npm-tarball | pnpm-tarball)
    use "${trial%-*}" "$tarball"
    # Outside the project above, which pnpm would take for the new one's workspace and install instead.
    node_modules/.bin/stageflag init "$work/by-$trial"
    use_new_project "${trial%-*}" "$work/by-$trial"
    ;;
  npm-git | pnpm-git) use "${trial%-*}" "git+file://$source" ;;
  init)
    step 'init through npx, and from a checkout'
    cd "$work"
    npx -y --package "$tarball" stageflag init by-npx
    use_new_project npm "$work/by-npx"
    (cd "$source" && pnpm stageflag init "$work/by-checkout")
    use_new_project npm "$work/by-checkout"

    step 'Without discord.js'
    rm -r node_modules/discord.js
    for command in check play start; do
      refuses '^stageflag: .*npm install discord.js@14$' node_modules/.bin/stageflag "$command" scenario.ts
    done
    ;;
  *) fail "there is no trial named $trial" ;;
  esac
done
step 'All passed'
