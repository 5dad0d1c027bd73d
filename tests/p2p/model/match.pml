/* Two honest seats play a short match through crashes, dropped links and resignations.
 *
 * The steps are: both seal, seat 0 chooses, both open, and (with STEPS=4) seat 1 chooses.
 * Signatures are taken on trust. Each inline is named after the code that it mirrors, in
 * protocol/referee.py, protocol/signer.py, p2p/match/ledger.py and p2p/match/connection.py.
 * -DSEND_FIRST removes the rule that a record is on the disk before it is sent. */

#ifndef STEPS
#define STEPS 3
#endif
#ifndef FAULTS
#define FAULTS 2
#endif
#ifndef ONLY
#define ONLY 0 /* the one claim to check, or 0 for all */
#endif
#define SEAL 1
#define OPEN 3
#define asks(step, s) ((step) % 2 == 1 || (step) == 2 + 2 * (s))
#define at(step, s) (2 * ((step) - 1) + (s))

mtype = { SYNC, ENTRY, RESIGN, CLOSE, DONE, IDLE, SIGNED, HALFWAY };
mtype = { NO_DEADLOCK, SEALS_FIRST, SIGNS_ONCE, ONE_RESULT, ALL_FITS };

typedef Referee {
  byte steps;            /* complete ones */
  byte entry[2 * STEPS]; /* 1 or 2, or 0 if it is not held */
  byte resigned[2];      /* 1 + the complete steps that its signer held */
  byte closing[2];       /* the result that was signed */
}
Referee memory[2], disk[2];
mtype phase[2] = IDLE;   /* IDLE unless Ledger._busy is held */
bool greeted[2], synced[2], may_sign[2], stopped[2];
byte faults;
chan unsent[2] = [4] of { mtype, byte, byte };
chan inbox[2] = [8] of { mtype, byte, byte };

/* What has ever left each seat. Only the assertions read it. */
byte sent_entry[2 * STEPS], sent_result;

#define m memory[me]
#define peer (1 - me)
#define played_out (m.steps == STEPS)
#define over (played_out || m.resigned[0] || m.resigned[1])
#define owes (!over && asks(m.steps + 1, me) && !m.entry[at(m.steps + 1, me)])
#define counts(s) (m.resigned[s] && (!m.resigned[1 - s] || m.resigned[s] + s <= m.resigned[1 - s]))
/* The entries outrank a resignation, then the earlier one counts, then seat 0's. */
#define result (played_out -> 1 + m.entry[at(2, 0)] : \
               (counts(0) -> 10 + m.resigned[0] : 20 + m.resigned[1]))
#define countersigned(r) (r.closing[0] && r.closing[1])
#define idle (phase[me] == IDLE && !stopped[me])

hidden byte i, number, value, holds, upheld;
hidden mtype kind;

inline copy(to, from) {
  to.steps = from.steps;
  for (i : 0 .. 2 * STEPS - 1) { to.entry[i] = from.entry[i] }
  for (i : 0 .. 1) { to.resigned[i] = from.resigned[i]; to.closing[i] = from.closing[i] }
}

#define claim(name, condition) upheld = (ONLY && ONLY != name) || (condition); assert(upheld)
/* Between honest seats nothing is a misfit or a foul. */
#define fits(condition) claim(ALL_FITS, condition)

inline referee_entry(s, step, v) {
  if
  :: m.entry[at(step, s)] -> fits(m.entry[at(step, s)] == v)
  :: else ->
    fits(step == m.steps + 1 && !m.resigned[s] && !m.closing[0] && !m.closing[1]);
    fits(step != OPEN || v == m.entry[at(SEAL, s)]);
    m.entry[at(step, s)] = v;
    if
    :: !asks(step, 1 - s) || m.entry[at(step, 1 - s)] -> m.steps++
    :: else
    fi
  fi
}

inline referee_resignation(s, point) {
  fits(point <= m.steps + 1);
  if
  :: played_out || m.closing[0] || m.closing[1] || m.resigned[s]
  :: else -> m.resigned[s] = point
  fi
}

inline sign_entry(v) {
  number = m.steps + 1;
  unsent[me] ! ENTRY, number, v;
  referee_entry(me, number, v)
}

/* Signer.due, in Ledger._commit's loop. */
inline commit() {
  do
  :: may_sign[me] && owes && m.steps + 1 == OPEN -> sign_entry(m.entry[at(SEAL, me)])
  :: may_sign[me] && !m.closing[me] && (played_out || m.resigned[peer] || m.closing[peer]) ->
    m.closing[me] = result;
    unsent[me] ! CLOSE, 0, m.closing[me]
  :: else -> break
  od;
  phase[me] = SIGNED
}

inline post(k, n, v) {
  if
  :: k == ENTRY ->
    claim(SIGNS_ONCE, !sent_entry[at(n, me)] || sent_entry[at(n, me)] == v);
    claim(SEALS_FIRST, n != OPEN || disk[me].entry[at(SEAL, 0)] && disk[me].entry[at(SEAL, 1)]);
    sent_entry[at(n, me)] = v
  :: k == CLOSE ->
    claim(ONE_RESULT, !sent_result || sent_result == v);
    sent_result = v
  :: else
  fi;
  assert(len(inbox[peer]) < 8);
  inbox[peer] ! k, n, v
}

inline send() {
  do
  :: len(unsent[me]) > 0 ->
    unsent[me] ? kind, number, value;
    if
    :: synced[me] -> post(kind, number, value)
    :: else
    fi
  :: else -> break
  od;
  if
  :: synced[me] && countersigned(m) && !(inbox[peer] ?? [DONE, 0, 0]) -> inbox[peer] ! DONE, 0, 0
  :: else
  fi
}

inline store() { copy(disk[me], m) }

/* Ledger.catch_up. */
inline catch_up() {
  synced[me] = true;
  may_sign[me] = true;
  for (number : holds + 1 .. STEPS) {
    if
    :: m.entry[at(number, me)] -> post(ENTRY, number, m.entry[at(number, me)])
    :: else
    fi
  }
  if
  :: m.resigned[me] -> inbox[peer] ! RESIGN, m.resigned[me], 0
  :: else
  fi;
  if
  :: m.closing[me] -> post(CLOSE, 0, m.closing[me])
  :: else
  fi;
  commit()
}

inline hear() {
  inbox[me] ? kind, number, value;
  if
  :: kind == SYNC ->
    holds = number;
    if
    :: value && !m.entry[at(value, me)] -> stopped[me] = true /* shows_rollback */
    :: else -> catch_up()
    fi
  :: kind == ENTRY -> referee_entry(peer, number, value); commit()
  :: kind == RESIGN -> referee_resignation(peer, number); commit()
  :: kind == CLOSE -> fits(over && value == result); m.closing[peer] = value; commit()
  :: kind == DONE -> stopped[me] = countersigned(m) /* settled: it never comes back */
  fi
}

inline greet() {
  value = 0;
  for (i : 1 .. STEPS) { value = (m.entry[at(i, peer)] -> i : value) }
  inbox[peer] ! SYNC, m.steps, value;
  greeted[me] = true
}

#define asked(r, s) (r.steps < STEPS && r.steps + 1 != OPEN && !r.resigned[0] && !r.resigned[1] && \
  asks(r.steps + 1, s) && !r.entry[at(r.steps + 1, s)])
#define deciding (idle && may_sign[me] && asked(m, me))

active [2] proctype seat() {
  bit me = _pid;
end:
  do
  :: d_step { idle && !greeted[me] -> greet(); skip }
  :: d_step { idle && greeted[me] && len(inbox[me]) > 0 -> hear(); skip }
  :: d_step { deciding -> sign_entry(1); commit() }
  :: d_step { deciding && faults -> sign_entry(2); commit() } /* asked again, it may differ */
#ifdef SEND_FIRST
  :: d_step { phase[me] == SIGNED -> send(); phase[me] = HALFWAY }
  :: d_step { phase[me] == HALFWAY -> store(); phase[me] = IDLE }
#else
  :: d_step { phase[me] == SIGNED -> store(); phase[me] = HALFWAY }
  :: d_step { phase[me] == HALFWAY -> send(); phase[me] = IDLE }
#endif
  od
}

inline drain(channel) {
  do
  :: len(channel) > 0 -> channel ? _, _, _
  :: else -> break
  od
}

inline drop_link() {
  drain(inbox[0]);
  drain(inbox[1]);
  for (i : 0 .. 1) { greeted[i] = false; synced[i] = false }
  faults++
}

inline crash_and_resume() {
  drain(unsent[me]);
  copy(m, disk[me]);
  phase[me] = IDLE;
  may_sign[me] = false;
  drop_link()
}

inline resign() {
  unsent[me] ! RESIGN, m.steps + 1, 0;
  referee_resignation(me, m.steps + 1);
  commit()
}

active [2] proctype mishaps() {
  bit me = _pid - 2;
end:
  do
  :: d_step { faults < FAULTS && me == 0 -> drop_link() }
  :: d_step { faults < FAULTS && !stopped[me] -> crash_and_resume() }
  :: d_step { idle && !over -> resign() }
  od
}

#define waits(s) (stopped[s] || (phase[s] == IDLE && greeted[s] && len(inbox[s]) == 0 && \
  !(may_sign[s] && asked(memory[s], s))))

/* A fault or a resignation could break a deadlock, so Spin's own check would miss some. */
active proctype no_deadlock() {
end:
  atomic {
    waits(0) && waits(1) && !(countersigned(disk[0]) && countersigned(disk[1]));
    claim(NO_DEADLOCK, false)
  }
}
