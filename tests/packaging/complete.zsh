#!/usr/bin/env zsh
# complete.zsh FOLDER LINE prints what the completions in FOLDER offer at the end of LINE.
# zsh completes only on a terminal, so this types into one.
zmodload zsh/zpty
export ZDOTDIR=$(mktemp -d) COMPLETIONS=$1 TERM=dumb

cat >$ZDOTDIR/.zshrc <<'END'
fpath=($COMPLETIONS $fpath)
autoload -U compinit && compinit -u -D
compadd() {
  local -a matches
  # With -O, -A or -D the caller only filters words.
  if ((!${@[(I)-[OAD]*]})); then
    builtin compadd -O matches "$@"
    (($#matches)) && print -rl -- $matches >>$ZDOTDIR/offered
  fi
  builtin compadd "$@"
}
complete-and-exit() { zle complete-word; exit }
zle -N complete-and-exit
bindkey '^I' complete-and-exit
END

touch $ZDOTDIR/offered
zpty shell timeout --foreground 20 zsh -d -i
zpty -w -n shell $2$'\t'
zpty -r shell >/dev/null
cat $ZDOTDIR/offered
# Not in a trap, which the fork of zpty would run too.
rm -rf $ZDOTDIR
