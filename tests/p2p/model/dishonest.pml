/* An honest seat plays one that may sign anything with its own key, send it in any order or not
 * at all, and then put together a second copy from all that either of them signed.
 *
 * Each step asks one seat or both, in every pattern. An entry is 1 or 2, or is ILLEGAL, and the
 * entries decide between a win for either seat and a draw. A digest is the entries so far, as one
 * number. Signatures are taken on trust, and crashes are left to match.pml. Each inline is named
 * after the code that it mirrors, in protocol/referee.py, protocol/signer.py and protocol/verify/compare_copies.py. */

#ifndef STEPS
#define STEPS 3 /* or 2 */
#endif
#ifndef HONEST
#define HONEST 0
#endif
#ifndef ONLY
#define ONLY 0 /* the one claim to check, or 0 for all */
#endif
#define CHEAT (1 - HONEST)
#define ILLEGAL 3
#define DRAW 2
#define NOBODY 3
#define at(step, s) (2 * ((step) - 1) + (s))

mtype = { BAD_ENTRY, BAD_CLOSING, EVIDENCE };
mtype = { NOT_BLAMED, KEEPS_RESULT, ONE_WINNER, KEEPS_PROOF };

typedef Referee {
  byte steps;            /* complete ones */
  byte entry[2 * STEPS]; /* 0 if it is not held */
  byte resigned;         /* the step in the resignation that counts, or 0 */
  bit resigner;
  bool has_resigned[2], closed[2];
  mtype foul;
  bit offender
}
Referee ours, theirs;
byte asked[STEPS + 1];   /* a bit for each seat */

/* What the honest seat signed, besides its entries. */
byte resigned_at, closed_for;
int resignation_digest, closing_digest;
byte signed_entry[STEPS + 1];
int entry_digest[STEPS + 1];

hidden byte i, upheld, won, total, mine, others, our_winner, their_winner, first, our_rank, their_rank;
hidden byte first_seat, forked, plays_on;
hidden int digest;

#define claim(name, condition) upheld = (ONLY && ONLY != name) || (condition); assert(upheld)
#define asks(step, s) (asked[step] & (1 << (s)))
#define played_out(r) (r.steps == STEPS)
#define has_result(r) (played_out(r) || r.foul || r.resigned)
#define kept(r) (r.resigned -> r.resigned - 1 : r.steps)
#define owes(r, s) (!has_result(r) && asks(r.steps + 1, s) && !r.entry[at(r.steps + 1, s)])

inline digest_after(r, count) {
  digest = 0;
  for (i : 0 .. 2 * (count) - 1) { digest = 4 * digest + r.entry[i] }
}

/* Referee.envelope: a closing also covers the resignation. */
inline digest_for_closing(r) {
  total = kept(r);
  digest_after(r, total);
  digest = 32 * digest + 2 * r.resigned + (r.resigned && r.resigner)
}

inline result(r) {
  total = 0;
  for (i : 0 .. 2 * STEPS - 1) { total = total + r.entry[i] }
  if
  :: played_out(r) && !(r.foul == EVIDENCE && !r.closed[1 - r.offender]) -> won = total % 3
  :: else -> won = (r.foul -> 1 - r.offender : (r.resigned -> 1 - r.resigner : NOBODY))
  fi
}

inline blame(r, s, kind) { r.foul = kind; r.offender = s }

/* The entry's digest fits, or it is a second one for its step. */
inline referee_entry(r, s, step, v) {
  if
  :: r.foul
  :: !r.foul && r.entry[at(step, s)] && r.entry[at(step, s)] != v -> blame(r, s, EVIDENCE)
  :: !r.foul && !r.entry[at(step, s)] && step == r.steps + 1 && asks(step, s) &&
     !r.closed[0] && !r.closed[1] && !r.has_resigned[s] ->
    r.entry[at(step, s)] = v;
    if
    :: v == ILLEGAL -> blame(r, s, BAD_ENTRY); r.resigned = 0
    :: v != ILLEGAL && (!asks(step, 1 - s) || r.entry[at(step, 1 - s)]) ->
      r.steps++;
      r.resigned = (played_out(r) -> 0 : r.resigned)
    :: else
    fi
  :: else
  fi
}

inline referee_resignation(r, s, step) {
  mine = 0;
  for (i : step + 1 .. STEPS) { mine = mine || r.entry[at(i, s)] }
  if
  :: r.foul || step > r.steps + 1 || mine || played_out(r) || r.closed[0] || r.closed[1] ||
     r.has_resigned[s]
  :: else ->
    r.has_resigned[s] = true;
    if
    :: !r.resigned || 2 * step + s < 2 * r.resigned + r.resigner -> r.resigned = step; r.resigner = s
    :: else
    fi
  fi
}

inline referee_closing(r, s, winner) {
  result(r);
  if
  :: r.foul || won == NOBODY
  :: !r.foul && won != NOBODY && winner != won -> blame(r, s, BAD_CLOSING)
  :: else -> r.closed[s] = true
  fi
}

/* Referee.receive_live. */
inline hear_resignation(step) {
  if
  :: step <= ours.steps && asked[step] == 1 << CHEAT
  :: else -> referee_resignation(ours, CHEAT, step)
  fi;
  /* What a resignation takes out of the log is no more than an honest one could. */
  claim(KEEPS_PROOF, !(ours.resigned && ours.resigner == CHEAT && ours.resigned <= ours.steps &&
                       asked[ours.resigned] == 1 << CHEAT))
}

/* Signer.due. */
inline close_if_due() {
  if
  :: has_result(ours) && !ours.foul && !ours.closed[HONEST] &&
     (!ours.resigned || ours.has_resigned[CHEAT] || ours.closed[CHEAT]) ->
    result(ours);
    closed_for = 1 + won;
    digest_for_closing(ours);
    closing_digest = digest;
    ours.closed[HONEST] = true
  :: else
  fi
}

inline sign_entry(v) {
  digest_after(ours, ours.steps);
  signed_entry[ours.steps + 1] = v;
  entry_digest[ours.steps + 1] = digest;
  mine = ours.steps + 1;
  referee_entry(ours, HONEST, mine, v);
  close_if_due()
}

inline resign() {
  digest_after(ours, ours.steps);
  resigned_at = ours.steps + 1;
  resignation_digest = digest;
  referee_resignation(ours, HONEST, resigned_at)
}

/* Referee.records: what is left of a copy once it is written as a log. */
inline write_log(r) {
  for (i : 2 * kept(r) .. 2 * STEPS - 1) { r.entry[i] = (r.resigned -> 0 : r.entry[i]) }
  r.steps = kept(r);
  r.has_resigned[0] = false;
  r.has_resigned[1] = false
}

/* After the resignation in `first` and `first_seat`, if there is one. */
inline plays_on_after(r) {
  result(r);
  plays_on = false;
  for (i : first .. r.steps) { plays_on = plays_on || (first && r.entry[at(i, first_seat)]) }
  plays_on = plays_on && won != NOBODY && won != 1 - first_seat && !r.closed[1 - first_seat]
}

inline rank(r, place) {
  plays_on_after(r);
  if
  :: won == NOBODY -> place = 99
  :: won != NOBODY && r.foul && (r.closed[1 - r.offender] || won == 1 - r.offender) ->
    place = !r.closed[1 - r.offender]
  :: else ->
    if
    :: (won == 0 || r.closed[0]) && (won == 1 || r.closed[1]) ->
      place = 10 + !(r.closed[0] && r.closed[1])
    :: else -> place = (r.resigned -> 30 + 2 * r.resigned + r.resigner : (plays_on -> 90 : 20))
    fi
  fi
}

/* The winner that `verify` names for one copy, once the other is known to rule. */
inline overrule(r, by, winner) {
  result(by);
  others = won;
  first = by.resigned;
  first_seat = by.resigner;
  plays_on_after(r);
  if
  :: won != NOBODY && (!r.foul || (by.foul && by.offender == r.offender) || plays_on) ->
    winner = others
  :: else -> winner = won
  fi
}

inline convict(r) {
  if
  :: forked && !r.foul -> blame(r, forked - 1, EVIDENCE)
  :: else
  fi
}

#define is_earlier(a, b) (a.resigned && \
  (!b.resigned || 2 * a.resigned + a.resigner <= 2 * b.resigned + b.resigner))

/* The honest seat resigned, but an entry of its own that was already out then ended the game.
 * A cheat that withheld its last entry and resigned would hold the same log, so such an ending
 * is safe only once the other seat has signed for it. */
#define moved_after_resigning (resigned_at && played_out(ours) && signed_entry[resigned_at] && \
  !ours.closed[CHEAT])

inline compare(ours_first) {
  write_log(theirs);
  result(ours);
  closed_for = won;
  forked = (ours.foul == EVIDENCE -> 1 + ours.offender :
           (theirs.foul == EVIDENCE -> 1 + theirs.offender : 0));
  for (i : 0 .. 2 * STEPS - 1) {
    forked = (!forked && ours.entry[i] && theirs.entry[i] && ours.entry[i] != theirs.entry[i] ->
              1 + i % 2 : forked)
  }
  convict(ours);
  convict(theirs);
  claim(NOT_BLAMED, !(ours.foul && ours.offender == HONEST));
  claim(NOT_BLAMED, !(theirs.foul && theirs.offender == HONEST));
  first = (is_earlier(ours, theirs) -> ours.resigned : theirs.resigned);
  first_seat = (is_earlier(ours, theirs) -> ours.resigner : theirs.resigner);
  rank(ours, our_rank);
  rank(theirs, their_rank);
  if
  :: our_rank < their_rank + ours_first ->
    result(ours); our_winner = won; overrule(theirs, ours, their_winner)
  :: else ->
    result(theirs); their_winner = won; overrule(ours, theirs, our_winner)
  fi;
  if
  :: (closed_for == HONEST || closed_for == DRAW) && !moved_after_resigning ->
    claim(KEEPS_RESULT, our_winner == closed_for || our_winner == HONEST);
    claim(ONE_WINNER, their_winner != CHEAT)
  :: else
  fi
}

/* The honest seat's records fit the second copy only where their digests do. */
inline reuse_entry() {
  digest_after(theirs, theirs.steps);
  mine = theirs.steps + 1;
  if
  :: digest == entry_digest[mine] -> referee_entry(theirs, HONEST, mine, signed_entry[mine])
  :: else
  fi
}

inline reuse_resignation() {
  digest_after(theirs, resigned_at - 1);
  if
  :: digest == resignation_digest -> referee_resignation(theirs, HONEST, resigned_at)
  :: else
  fi
}

inline reuse_closing() {
  digest_for_closing(theirs);
  if
  :: digest == closing_digest -> referee_closing(theirs, HONEST, closed_for - 1)
  :: else
  fi
}

#define each_step(act) :: d_step { act(1) } :: d_step { act(2) } :: d_step { STEPS > 2 -> act(STEPS) }
#define send_entry(step, v) referee_entry(ours, CHEAT, step, v); close_if_due()
#define send_1(step) send_entry(step, 1)
#define send_2(step) send_entry(step, 2)
#define send_illegal(step) send_entry(step, ILLEGAL)
#define send_resignation(step) hear_resignation(step); close_if_due()
#define forge_resignation(step) referee_resignation(theirs, CHEAT, step); skip

inline forge_entry(v) {
  mine = theirs.steps + 1;
  referee_entry(theirs, CHEAT, mine, v)
}

active proctype match() {
  byte step, seats;
  atomic {
    for (step : 1 .. STEPS) {
      select(seats : 1 .. 3);
      asked[step] = seats
    }
  }
  do /* the live match */
  :: d_step { owes(ours, HONEST) -> sign_entry(1) }
  :: d_step { owes(ours, HONEST) -> sign_entry(2) }
  :: d_step { !has_result(ours) -> resign() }
  each_step(send_1)
  each_step(send_2)
  each_step(send_illegal)
  each_step(send_resignation)
  :: d_step { referee_closing(ours, CHEAT, 0); close_if_due() }
  :: d_step { referee_closing(ours, CHEAT, 1); close_if_due() }
  :: d_step { referee_closing(ours, CHEAT, DRAW); close_if_due() }
  :: d_step { write_log(ours) }; break
  od;
  do /* the second copy */
  :: d_step { !played_out(theirs) -> forge_entry(1) }
  :: d_step { !played_out(theirs) -> forge_entry(2) }
  :: d_step { !played_out(theirs) -> forge_entry(ILLEGAL) }
  :: d_step { !theirs.foul -> blame(theirs, CHEAT, EVIDENCE) }
  each_step(forge_resignation)
  :: d_step { referee_closing(theirs, CHEAT, 0) }
  :: d_step { referee_closing(theirs, CHEAT, 1) }
  :: d_step { referee_closing(theirs, CHEAT, DRAW) }
  :: d_step { !played_out(theirs) && signed_entry[theirs.steps + 1] -> reuse_entry() }
  :: d_step { resigned_at && resigned_at <= theirs.steps + 1 -> reuse_resignation() }
  :: d_step { closed_for -> reuse_closing() }
  :: d_step { compare(true); skip }; break
  :: d_step { compare(false); skip }; break
  od
}
