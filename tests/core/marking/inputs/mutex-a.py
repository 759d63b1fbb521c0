def on_start(me):
    me.inside = False
    me.yeses = set()
    me.held_back = []
    me.clock = 0
    me.stamp = None

def on_request(me, request):
    if request["kind"] == "want":
        me.yeses = set()
        me.clock += 1
        me.stamp = me.clock
        for peer in me.peers:
            me.send({"kind": "ask", "stamp": me.stamp}, peer)
    else:
        me.inside = False
        me.stamp = None
        for peer, stamp in me.held_back:
            me.send({"kind": "yes", "stamp": stamp}, peer)
        me.held_back = []

def on_message(me, message):
    if message["kind"] == "yes":
        if message["stamp"] != me.stamp or me.inside:
            return
        me.yeses.add(me.sender)
        if len(me.yeses) == len(me.peers):
            me.inside = True
            me.report({"kind": "enter"})
        return
    me.clock = max(me.clock, message["stamp"])
    if me.inside or (me.stamp is not None and (me.stamp, me.name) < (message["stamp"], me.sender)):
        me.held_back.append((me.sender, message["stamp"]))
    else:
        me.send({"kind": "yes", "stamp": message["stamp"]}, me.sender)
