# Completion for all of obc's programs. The options come from --help.
# shellcheck shell=bash

_obc() {
    local program=$1 word=$2 before=$3 words=
    # Bash takes the = of --option=value for a word of its own.
    [[ $word == = ]] && word=
    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}
    case $before in
    --style) words='chart default mono offroad plain road world' ;;
    --color) words='true device mono' ;;
    --shape) words='rectangle round' ;;
    --engine) words='cpu gl' ;;
    --profile) words='touring road gravel mountain shortest' ;;
    --nearest) words='water toilet food shop shelter bike lodging camp fuel station stop medical pass summit
        city town village hamlet district' ;;
    --theme) words='day dusk night' ;;
    *) [[ $word == -* ]] && words=$("$program" --help | sed -nE 's/^ +(-., )?(--[a-z-]+).*/\2/p') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

# When the function has nothing to offer, Bash completes file names.
complete -o default -F _obc obcm-build obc-render obc-route obc-diff obc-view obc-sim
