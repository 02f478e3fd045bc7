Messages have colour only on a terminal, and never with NO_COLOR.

  $ unset NO_COLOR; escapes() { grep -c "$(printf '\033')" | sed 's/[1-9].*/some/'; }
  $ echo 'cpu' > bad.sched
  $ script -qc 'schedc check bad.sched' /dev/null < /dev/null | escapes
  some
  $ NO_COLOR=1 script -qc 'schedc check bad.sched' /dev/null < /dev/null | escapes
  0
  $ schedc check bad.sched 2>&1 | escapes
  0

Vim finds a model by its ending. Each coloured stretch is shown after its syntax group's initial.

  $ cat > m.sched <<'END'
  > cpu mine-2 extends "zen2"  # ends with a comma,
  > override timing mul { latency 0x10; use A for 2, # why
  >     B
  >   match in|and
  >   match and when $1 in -8..7 or
  >     all in r0..r15 }
  > instruction or read m32.1to16, "a#b"
  > END
  $ cat > show.vim <<'END'
  > for row in range(1, line('$'))
  >   let [text, last] = ['', '']
  >   for column in range(1, col([row, '$']))
  >     let group = synIDattr(synID(row, column, 1), 'name')[5]
  >     let text .= group ==# last ? '' : (last == '' ? '' : '>') . (group == '' ? '' : group . '<')
  >     let [text, last] = [text . getline(row)[column - 1], group]
  >   endfor
  >   call writefile([text], 'shown', 'a')
  > endfor
  > END
  $ EDITORS=$ROOT/grammar/editors; ln -s "$EDITORS/vim" vim
  $ vim -Nes -u NONE -i NONE --cmd 'set rtp^=vim | filetype on | syntax on' m.sched -S show.vim -c q < /dev/null; cat shown
  K<cpu> mine-2 C<extends> S<"zen2">  C<# ends with a comma,>
  K<override> K<timing> mul { K<latency> N<0x10>; K<use> A C<for> N<2>, G<# why>
      B
    K<match> in|and
    K<match> and C<when> R<$1> C<in> N<-8>..N<7> C<or>
      C<all> C<in> r0..r15 }
  K<instruction> or C<read> m32.1to16, S<"a#b">

Both editors know each word that the scanner takes for a keyword inside a statement.

  $ WORDS=$(sed -n '/^<BODY>{/,/^$/s/^\([a-z]*\) .*TOKEN.*/\1/p' "$ROOT/grammar/model_scanner.l")
  $ test "$(echo "$WORDS" | wc -l)" -gt 10
  $ jq -r '.patterns[] | select(.name == "keyword.operator.word.sched") | .match' \
  >     "$EDITORS/vscode/$(jq -r '.contributes.grammars[0].path' "$EDITORS/vscode/package.json")" > code
  $ for word in $WORDS; do
  >   grep -q "[(|]$word[|)]" code || echo "VS Code lacks $word"
  >   grep -q "schedConnective.*[(|]$word\\\\[|)]" vim/syntax/sched.vim || echo "Vim lacks $word"
  > done
