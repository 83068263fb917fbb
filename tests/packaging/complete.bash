#!/usr/bin/env bash
# complete.bash FILE LINE prints what the completion in FILE offers at the end of LINE.
source /usr/share/bash-completion/bash_completion
source "$1"

COMP_LINE=$2
COMP_POINT=${#2}
# As readline splits it.
read -ra COMP_WORDS <<<"${2//=/ = }"
[[ $2 != *" " ]] || COMP_WORDS+=("")
COMP_CWORD=$((${#COMP_WORDS[@]} - 1))

read -r _ _ completer _ < <(complete -p "${COMP_WORDS[0]}")
"$completer"
for word in "${COMPREPLY[@]}"; do
  echo "$word"
done
