def on_start(me):
    me.clues = []
    me.answered = set()
    me.waiting = None
    if me.opens:
        send_guess(me, 1)

def on_message(me, message):
    turn = message["turn"]
    if message["kind"] == "guess":
        exact, misplaced = me.score(me.secret, message["code"])
        me.send({"kind": "answer", "turn": turn,
                 "exact": exact, "misplaced": misplaced})
        if turn in me.answered or me.waiting is not None:
            return
        me.answered.add(turn)
        if exact < 4 and turn < 2 * me.limit:
            send_guess(me, turn + 1)
    elif message["kind"] == "answer" and turn == me.waiting:
        me.waiting = None
        me.cancel_timer("retry")
        clue = (me.guess, message["exact"], message["misplaced"])
        me.clues.append(clue)
        me.report(turn, *clue)

def on_timer(me, name):
    me.send({"kind": "guess", "turn": me.waiting, "code": me.guess})
    me.set_timer("retry", 500)

def send_guess(me, turn):
    me.guess = me.suggest(me.clues)
    me.waiting = turn
    me.send({"kind": "guess", "turn": turn, "code": me.guess})
    me.set_timer("retry", 500)
