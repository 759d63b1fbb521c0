def on_start(me):
    me.clues = []
    me.last = 0
    me.pending = None
    if me.opens:
        send_guess(me, 1)

def on_message(me, message):
    turn = message["turn"]
    if message["kind"] == "guess":
        if me.pending is not None and turn > me.pending["turn"]:
            return
        exact, misplaced = me.score(me.secret, message["code"])
        me.send({"kind": "answer", "turn": turn,
                 "exact": exact, "misplaced": misplaced})
        if turn > me.last:
            me.last = turn
            if exact < 4 and turn < 2 * me.limit:
                send_guess(me, turn + 1)
    elif message["kind"] == "answer":
        if me.pending is None or turn != me.pending["turn"]:
            return
        me.pending = None
        clue = (me.guess, message["exact"], message["misplaced"])
        me.clues.append(clue)
        me.report(turn, *clue)

def send_guess(me, turn):
    me.guess = me.suggest(me.clues)
    me.pending = {"kind": "guess", "turn": turn, "code": me.guess}
    me.send(me.pending)
    me.set_timer("resend", 1000)

def on_timer(me, name):
    if me.pending is not None:
        me.send(me.pending)
        me.set_timer("resend", 1000)
