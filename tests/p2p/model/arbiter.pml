/* An honest seat and an honest arbiter, against a seat that may sign anything with its own key,
 * show each of them something different, claim at any moment, and stop for good.
 *
 * Each step asks one seat or both, in every pattern. The honest seat and the arbiter may crash.
 * The time limit only delays a claim, so the grace stands for both. The honest seat is `slow` if
 * its grace runs out while it still has something that it could do. Signatures are taken on
 * trust. The inlines on a Referee mirror protocol/referee.py and protocol/forfeits.py. */

#ifndef STEPS
#define STEPS 2 /* 3 takes 19 million states and 1.7 GB */
#endif
#ifndef FAULTS
#define FAULTS 1
#endif
#ifndef ONLY
#define ONLY 0 /* the one claim to check, or 0 for all */
#endif
#define HONEST 0 /* no rule of a forfeit tells the seats apart */
#define CHEAT 1
#define NOBODY 3 /* 2 is a draw */
#define ILLEGAL 3
#define at(step, s) (2 * ((step) - 1) + (s))

mtype = { NEVER_LATE, CAN_CLAIM, KEEPS_FORFEIT, ONE_RESULT, PLAYS_ON };

typedef Referee {
  byte steps;            /* complete ones */
  byte entry[2 * STEPS]; /* 1 or 2, or 0 if it is not held */
  byte total, last[2];   /* the sum of the entries, and the step of each seat's latest */
  byte resigned;         /* the step in the cheat's resignation, unless that was void */
  bool foul;             /* by the cheat */
  byte forfeit[2];       /* the step in the latest against each seat */
  bool closed[2];        /* for an ending that is no forfeit */
  bool accepted;         /* the cheat has closed over the forfeit against the honest seat */
  bool conceded          /* both seats have closed over a forfeit */
}
Referee ours, arbiter;
byte asked[STEPS + 2];   /* a bit for each seat */

/* The honest seat. Its referee, `claimed` and `kept` are in its journal. */
byte claimed;            /* the step of its open claim */
byte kept = NOBODY;      /* the winner in the arbiter's log, if that came as the answer */
bool claim_sent, unsent, unheard, slow, withdrew;

/* The arbiter. Its referee and `saw_resignation` are on its disk. */
bool up = true, saw_resignation, expired;
byte heard, answer;      /* the step of the honest seat's claim, and of the answer on its way */
byte grace = NOBODY;     /* the seat whose grace is running */
byte issued[2];          /* the step in the latest forfeit that was sent against each seat */
byte faults;

hidden byte i, s, upheld, before, ours_won, arbiter_won;

#define claim(name, condition) upheld = (ONLY && ONLY != name) || (condition); assert(upheld)
#define asks(step, s) (asked[step] & (1 << (s)))
#define played_out(r) (r.steps == STEPS)
#define gave_up(r, s) ((s) == CHEAT && r.resigned)
#define alive(r, s) (r.forfeit[s] && r.last[1 - (s)] <= r.forfeit[s] && !gave_up(r, 1 - (s)) && \
  !r.closed[1 - (s)])
#define stands(r, s) (alive(r, s) && !alive(r, 1 - (s)))
#define forfeited(r) (stands(r, 0) || stands(r, 1))
#define ended(r) (played_out(r) || r.resigned)
#define has_result(r) (r.foul || forfeited(r) || ended(r))
#define owes(r, s) (asks(r.steps + 1, s) && !r.entry[at(r.steps + 1, s)])
#define owes_alone(r, s) (!has_result(r) && owes(r, s) && !owes(r, 1 - (s)))
/* late_seat, in protocol/signer.py. */
#define is_late(s) (owes_alone(arbiter, s) && !((s) == HONEST && saw_resignation))

inline result(r, won) {
  if
  :: r.foul && !(played_out(r) && r.closed[HONEST] && !forfeited(r)) -> won = HONEST
  :: else ->
    if
    :: forfeited(r) -> won = stands(r, 0)
    :: else -> won = (played_out(r) -> r.total % 3 : (r.resigned -> HONEST : NOBODY))
    fi
  fi
}

inline referee_entry(r, seat, step, v) {
  if
  :: !r.foul && r.entry[at(step, seat)] && r.entry[at(step, seat)] != v -> r.foul = true
  :: !r.foul && step == r.steps + 1 && owes(r, seat) && !gave_up(r, seat) &&
     !r.closed[0] && !r.closed[1] && !r.conceded ->
    if
    :: v == ILLEGAL -> r.foul = true
    :: else ->
      r.entry[at(step, seat)] = v;
      r.total = r.total + v;
      r.last[seat] = step;
      r.steps = r.steps + !owes(r, 1 - seat);
      r.resigned = (played_out(r) -> 0 : r.resigned)
    fi
  :: else
  fi
}

/* Referee.receive_live. */
inline referee_resignation(r, step) {
  if
  :: r.foul || step > r.steps + 1 || r.last[CHEAT] > step || ended(r) || r.conceded ||
     (step <= r.steps && asked[step] == 1 << CHEAT)
  :: else -> r.resigned = step
  fi
}

inline referee_closing(r, seat) { r.closed[seat] = r.closed[seat] || (ended(r) && !r.foul && !r.conceded) }

/* Every record that one holds, in order. Forfeits and their closings are left to the caller. */
inline pass_on(from, to) {
  for (i : 0 .. 2 * STEPS - 1) {
    if
    :: from.entry[i] -> referee_entry(to, i % 2, i / 2 + 1, from.entry[i])
    :: else
    fi
  }
  if
  :: from.resigned -> referee_resignation(to, from.resigned)
  :: else
  fi;
  for (i : 0 .. 1) {
    if
    :: from.closed[i] && from.steps == to.steps -> referee_closing(to, i)
    :: else
    fi
  }
  to.foul = to.foul || from.foul
}

/* It grows with each record that a referee takes in. */
#define held(r) (8 * (r.last[0] + r.last[1]) + r.resigned + r.foul + r.closed[0] + r.closed[1] + \
  r.conceded)

/* Signer.due, after the honest seat's referee has changed from `before`. */
inline close_if_due() {
  if
  :: ours.foul || claimed
  :: else ->
    ours.conceded = stands(ours, HONEST) && ours.accepted;
    ours.closed[HONEST] = ours.closed[HONEST] || (ended(ours) && !forfeited(ours))
  fi;
  unsent = unsent || held(ours) != before
}

/* A grace is for one entry, and ends when that comes. */
inline arbiter_changed() {
  unheard = unheard || held(arbiter) != before;
  if
  :: held(arbiter) != before -> grace = NOBODY; expired = false
  :: else
  fi
}

inline forward() {
  before = held(arbiter);
  pass_on(ours, arbiter);
  saw_resignation = saw_resignation || ours.resigned;
  arbiter.conceded = arbiter.conceded || (ours.conceded && ours.accepted && stands(arbiter, HONEST));
  unsent = false;
  arbiter_changed()
}

inline listen() {
  before = held(ours);
  pass_on(arbiter, ours);
  if
  :: !ours.foul && !ours.conceded && arbiter.forfeit[HONEST] > ours.forfeit[HONEST] &&
     arbiter.forfeit[HONEST] <= ours.steps + 1 ->
    ours.forfeit[HONEST] = arbiter.forfeit[HONEST];
    ours.accepted = false
  :: else
  fi;
  unheard = false
}

/* The answer is the missing entry, a forfeit, or the arbiter's log if that has another ending. */
inline take_answer() {
  if
  :: answer == claimed ->
    claimed = 0;
    claim_sent = false;
    listen();
    ours.forfeit[CHEAT] = (stands(arbiter, CHEAT) -> arbiter.forfeit[CHEAT] : ours.forfeit[CHEAT]);
    if
    :: !has_result(ours) && arbiter.resigned -> result(arbiter, kept)
    :: else
    fi;
    /* Or it would claim again, for ever. */
    claim(CAN_CLAIM, has_result(ours) || kept != NOBODY || ours.last[CHEAT] >= answer);
    close_if_due()
  :: else
  fi;
  answer = 0
}

inline sign_forfeit() {
  s = grace;
  claim(NEVER_LATE, s == CHEAT || slow);
  /* Or the two copies would show forfeits against both seats, and neither void. */
  claim(ONE_RESULT, !issued[1 - s] || arbiter.last[s] > issued[1 - s]);
  arbiter.forfeit[s] = arbiter.steps + 1;
  issued[s] = arbiter.steps + 1;
  grace = NOBODY;
  expired = false;
  unheard = true
}

inline drop_link() {
  claim_sent = false; /* so an open claim is sent again */
  heard = 0;
  answer = 0;
  unsent = true;
  unheard = true;
  faults++
}

#define playing (!claimed && kept == NOBODY)
#define must_move (playing && !has_result(ours) && owes(ours, HONEST))
#define may_claim (playing && owes_alone(ours, CHEAT))
#define must_claim (up && claimed && !claim_sent)
#define must_listen (up && unheard && !claimed)
#define answerable (up && heard && (has_result(arbiter) || arbiter.last[CHEAT] >= heard))
#define busy (must_move || must_claim || must_listen || (up && unsent) || answer || answerable)
#define must_start_grace (up && heard && !answerable && grace == NOBODY && is_late(CHEAT))
/* To keep the search small, a cheat that has been caught goes on only to claim. */
#define caught (ours.foul || arbiter.foul)
#define arbiter_hears (up && !caught)
#define seat_hears (!claimed && !caught) /* what comes during a claim waits until it is over */

#define at_seat(act) before = held(ours); s = ours.steps + 1; act; close_if_due()
#define to_seat(v) at_seat(referee_entry(ours, CHEAT, s, v))

inline to_arbiter(v) {
  before = held(arbiter);
  s = arbiter.steps + 1;
  referee_entry(arbiter, CHEAT, s, v);
  arbiter_changed()
}

inline resign_to_arbiter(step) {
  before = held(arbiter);
  referee_resignation(arbiter, step);
  saw_resignation = true;
  arbiter_changed()
}

/* Nothing more will happen unless the cheat acts, and it may have gone. */
inline at_rest() {
  result(ours, ours_won);
  result(arbiter, arbiter_won);
  ours_won = (ours_won == NOBODY -> kept : ours_won);
  claim(CAN_CLAIM, ours_won != NOBODY);
  claim(KEEPS_FORFEIT, !issued[CHEAT] || withdrew || (ours_won == HONEST && arbiter_won == HONEST));
  /* They differ only where the cheat has given up, to one of them, what it had with the other. */
  claim(ONE_RESULT, ours_won == arbiter_won || ours_won == NOBODY ||
                    (ours_won == HONEST && (ours.resigned || ours.foul)) ||
                    (arbiter_won == HONEST && (arbiter.resigned || arbiter.foul)) ||
                    (ours.conceded && !stands(arbiter, HONEST)));
  /* An opponent who lets a forfeit go and plays on finds the honest seat still playing. */
  claim(PLAYS_ON, !ours.conceded || ours.accepted || alive(arbiter, HONEST))
}

active proctype match() {
  byte step, seats;
  atomic {
    for (step : 1 .. STEPS) {
      select(seats : 1 .. 3);
      asked[step] = seats
    }
    seats = 0
  }
end:
  do
  /* The honest seat. */
  :: d_step { must_move -> at_seat(referee_entry(ours, HONEST, s, 1)) }
  :: d_step { up && unsent -> forward() }
  :: d_step { must_listen -> listen(); close_if_due() }
  :: d_step { may_claim -> claimed = ours.steps + 1 }
  :: d_step { must_claim -> forward(); claim_sent = true; heard = claimed }
  :: d_step { answer -> take_answer() }
  :: d_step { claimed && !withdrew -> claimed = 0; claim_sent = false; withdrew = true }
  :: d_step { faults < FAULTS -> drop_link() /* or it crashes, with its claim in its journal */ }

  /* The arbiter. */
  :: d_step { must_start_grace -> grace = CHEAT }
  :: d_step { answerable -> answer = heard; heard = 0 }
  :: d_step { up && grace != NOBODY -> expired = true; slow = slow || (grace == HONEST && busy) }
  :: d_step { up && expired && is_late(grace) -> sign_forfeit() }
  :: d_step { up && faults < FAULTS -> up = false; grace = NOBODY; expired = false; drop_link() }
  :: d_step { !up -> up = true /* with all that it had sent */ }

  /* The cheat. */
  :: d_step { seat_hears && !played_out(ours) -> to_seat(1) }
  :: d_step { seat_hears && !played_out(ours) -> to_seat(2) }
  :: d_step { seat_hears && !played_out(ours) -> to_seat(ILLEGAL) }
  :: d_step { arbiter_hears && !played_out(arbiter) -> to_arbiter(1) }
  :: d_step { arbiter_hears && !played_out(arbiter) -> to_arbiter(2) }
  :: d_step { arbiter_hears && !played_out(arbiter) -> to_arbiter(ILLEGAL) }
  :: d_step { seat_hears -> at_seat(referee_resignation(ours, s)) }
  :: d_step { seat_hears && ours.steps -> at_seat(referee_resignation(ours, s - 1)) }
  :: d_step { arbiter_hears -> s = arbiter.steps + 1; resign_to_arbiter(s) }
  :: d_step { arbiter_hears -> resign_to_arbiter(1) }
  :: d_step { seat_hears && !ours.foul -> at_seat(referee_closing(ours, CHEAT)) }
  :: d_step { stands(ours, HONEST) -> at_seat(ours.accepted = true) }
  :: d_step { arbiter_hears && stands(arbiter, CHEAT) && stands(ours, CHEAT) -> arbiter.conceded = true }
  :: d_step { up && grace == NOBODY && is_late(HONEST) -> grace = HONEST }

  :: d_step { up && !busy && !may_claim && !must_start_grace && grace != CHEAT -> at_rest() }
  od
}
