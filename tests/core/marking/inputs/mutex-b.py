def on_start(me):
    me.inside = False
    me.wanting = False
    me.time = 0
    me.my_time = 0
    me.yeses = []
    me.held_back = []

def on_request(me, request):
    if request["kind"] == "want":
        me.wanting = True
        me.time = me.time + 1
        me.my_time = me.time
        me.yeses = []
        for peer in me.peers:
            me.send({"kind": "ask", "time": me.my_time}, peer)
    else:
        me.inside = False
        me.wanting = False
        for peer, t in me.held_back:
            me.send({"kind": "yes", "time": t}, peer)
        me.held_back = []

def on_message(me, message):
    t = message["time"]
    me.time = max(me.time, t)
    if message["kind"] == "yes":
        if t == me.my_time and me.sender not in me.yeses:
            me.yeses.append(me.sender)
            if len(me.yeses) == len(me.peers):
                me.inside = True
                me.report({"kind": "enter"})
    elif me.inside or (me.wanting and (me.my_time, me.name) < (t, me.sender)):
        me.held_back.append((me.sender, t))
    else:
        me.send({"kind": "yes", "time": t}, me.sender)
