//! The Online page's decisions, against a small server over a line that can drop everything.

use std::collections::VecDeque;

use guess_four::{
    games::{
        Game,
        chess::{Act, Colour, Line, Referee, START},
        memory::{self, Difficulty, Pads},
    },
    online::{
        Account, ClientEffect, Connectivity, DATABASE_AWAY, DECLINED, Event, Lobby, OnlineClient, OnlineGame,
        PastGame, Reply, Request, SignIn, Topic, Wish,
    },
    seed::Seed,
};

const GAME: u32 = 7;
const LONG_ENOUGH_TO_RECOVER: u32 = 40;

/// One player, who has White, and the server's side of their account.
struct World {
    client: OnlineClient,
    to_server: VecDeque<Request>,
    to_client: VecDeque<Reply>,
    seconds_until_retry: Option<u32>,
    /// Those that have nothing to do with the socket.
    storage_effects: Vec<ClientEffect>,

    is_token_valid: bool,
    is_seeking: bool,
    /// Unlike a search, it outlasts a connection.
    challenging: Option<String>,
    /// What waits to be said at the next sign-in.
    notice: Option<Reply>,
    referee: Option<Referee>,
    events: Vec<Event>,
    interrupted_memory: Option<memory::Transcript>,
}

fn sign_in() -> SignIn {
    SignIn { token: "token".into(), account: Account { username: "Ada".into(), ..Account::default() } }
}

impl World {
    fn connecting() -> World {
        let mut world = World {
            client: OnlineClient::new(Some(sign_in()), None),
            to_server: VecDeque::new(),
            to_client: VecDeque::new(),
            seconds_until_retry: None,
            storage_effects: Vec::new(),
            is_token_valid: true,
            is_seeking: false,
            challenging: None,
            notice: None,
            referee: None,
            events: Vec::new(),
            interrupted_memory: None,
        };
        world.carry_out_effects();
        world
    }

    fn in_lobby() -> World {
        let mut world = World::connecting();
        world.deliver_everything();
        world
    }

    fn in_game() -> World {
        let mut world = World::in_lobby();
        world.start_game();
        world.deliver_everything();
        world
    }

    fn carry_out_effects(&mut self) {
        for effect in self.client.take_effects() {
            match effect {
                ClientEffect::Connect => {
                    self.drop_packets();
                    self.seconds_until_retry = None;
                    self.is_seeking = false;
                    self.client.socket_opened();
                    self.carry_out_effects();
                }
                ClientEffect::ConnectLater { seconds } => {
                    self.drop_packets();
                    self.seconds_until_retry = Some(seconds);
                }
                ClientEffect::Send(request) => self.to_server.push_back(request),
                other => self.storage_effects.push(other),
            }
        }
    }

    fn drop_packets(&mut self) {
        self.to_server.clear();
        self.to_client.clear();
    }

    fn deliver_request(&mut self) {
        self.carry_out_effects();
        if let Some(request) = self.to_server.pop_front() {
            self.answer(request);
        }
    }

    fn deliver_reply(&mut self) {
        // While it waits to try again, the page has no socket.
        if let Some(reply) = self.to_client.pop_front()
            && self.seconds_until_retry.is_none()
        {
            self.client.hear(reply);
        }
        self.carry_out_effects();
    }

    fn deliver_everything(&mut self) {
        self.carry_out_effects();
        while !self.to_server.is_empty() || !self.to_client.is_empty() {
            self.deliver_request();
            self.deliver_reply();
        }
    }

    fn tick(&mut self) {
        self.client.tick();
        match self.seconds_until_retry {
            Some(0) => self.client.connect(),
            Some(seconds) => self.seconds_until_retry = Some(seconds - 1),
            None => {}
        }
        self.carry_out_effects();
    }

    /// Nothing more gets through on this socket, and nobody says so.
    fn go_silent_until_the_page_gives_up(&mut self) {
        self.carry_out_effects();
        for _ in 0..LONG_ENOUGH_TO_RECOVER {
            if self.client.connectivity == Connectivity::Lost {
                return;
            }
            self.tick();
        }
        panic!("the page never noticed the silence");
    }

    fn recover(&mut self) {
        for _ in 0..LONG_ENOUGH_TO_RECOVER {
            self.deliver_everything();
            self.tick();
        }
        self.deliver_everything();
        assert!(self.client.is_open());
    }

    fn answer(&mut self, request: Request) {
        match request {
            Request::Hello { protocol } => self.to_client.push_back(Reply::Welcome { protocol }),
            Request::Ping => self.to_client.push_back(Reply::Pong),
            Request::Resume { .. } if self.is_token_valid => {
                self.to_client.push_back(Reply::Account(sign_in().account));
                self.send_lobby();
                self.to_client.extend(self.interrupted_memory.clone().map(Reply::MemoryInterrupted));
                self.send_game();
                self.to_client.extend(self.notice.take());
            }
            Request::Resume { .. } => self.to_client.push_back(Reply::SignedOut),
            Request::SignOut | Request::Revoke { .. } => self.is_token_valid = false,
            Request::Seek => {
                self.is_seeking = true;
                self.send_lobby();
            }
            Request::Challenge { username } if username == "Bo" => {
                self.challenging = Some(username);
                self.send_lobby();
            }
            Request::Cancel => {
                self.challenging = None;
                self.send_lobby();
            }
            Request::Challenge { .. } => self.to_client.push_back(Reply::Refused { why: "Nobody.".into() }),
            Request::Play { act, .. } => self.rule(Colour::White, act),
            Request::Chat { text, .. } => self.publish(Event::Chat { side: Colour::White, text }),
            _ => {}
        }
    }

    fn send_lobby(&mut self) {
        let challenging = self.challenging.clone();
        let lobby = Lobby { seeking: self.is_seeking, challenging, ..Lobby::default() };
        self.to_client.push_back(Reply::Lobby(lobby));
    }

    fn start_game(&mut self) {
        let mut referee = Referee::new(&Line::from(START), [None; 2]).unwrap();
        self.events.push(Event::Update(referee.update()));
        self.referee = Some(referee);
        self.send_game();
    }

    fn send_game(&mut self) {
        if self.referee.is_none() {
            return;
        }
        self.to_client.push_back(Reply::Game {
            game: GAME,
            side: Colour::White,
            opponent: "Bo".into(),
            opponent_pieces: Default::default(),
            after: 0,
        });
        for (number, event) in (1..).zip(self.events.clone()) {
            self.to_client.push_back(Reply::Event { game: GAME, number, event });
        }
        self.to_client.push_back(Reply::Presence { game: GAME, claim_in: None });
    }

    /// Stricter than the real server: a move that comes twice fails the test.
    fn rule(&mut self, side: Colour, act: Act) {
        let referee = self.referee.as_mut().unwrap();
        referee.rule(side, act).unwrap();
        let update = referee.update();
        self.publish(Event::Update(update));
    }

    fn publish(&mut self, event: Event) {
        self.events.push(event.clone());
        self.to_client.push_back(Reply::Event { game: GAME, number: self.events.len() as u32, event });
    }

    fn game(&self) -> &OnlineGame {
        self.client.game.as_ref().unwrap()
    }

    fn make_any_move(&mut self) {
        let sheet = &self.game().sheet;
        self.client.act(sheet.move_act(sheet.legal[0]));
    }

    fn chat_on_show(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.game().chat().map(|(_, text)| text.into()).collect();
        lines.extend(self.client.pending_chat());
        lines
    }

    fn problem(&self) -> (Topic, &str) {
        let problem = self.client.problem.as_ref().unwrap();
        (problem.topic, &problem.words)
    }
}

#[test]
fn a_dropped_move_is_pending_and_then_sent_again() {
    let mut world = World::in_game();
    world.make_any_move();
    world.tick();
    world.tick();
    assert!(world.client.pending_move().is_some());
    assert_eq!(world.client.connection_words(), "Waiting for an answer from");
    world.go_silent_until_the_page_gives_up();
    assert!(world.client.pending_words().unwrap().starts_with("Waiting to send your move"));
    world.recover();
    assert_eq!(world.game().sheet.plies.len(), 1);
    assert_eq!(world.client.pending_move(), None);
}

#[test]
fn a_move_whose_answer_was_dropped_is_not_sent_again() {
    let mut world = World::in_game();
    world.make_any_move();
    world.deliver_request();
    world.go_silent_until_the_page_gives_up();
    world.recover();
    assert_eq!(world.game().sheet.plies.len(), 1);
    assert_eq!(world.client.problem, None);
}

#[test]
fn a_move_that_comes_too_late_is_reported() {
    let mut world = World::in_game();
    world.make_any_move();
    world.go_silent_until_the_page_gives_up();
    world.rule(Colour::Black, Act::Resign);
    world.recover();
    assert!(world.problem().1.contains("did not reach the server in time"));
}

#[test]
fn a_draw_offer_is_not_made_in_a_later_position() {
    let mut world = World::in_game();
    world.make_any_move();
    world.deliver_everything();
    world.client.act(Act::OfferDraw);
    world.go_silent_until_the_page_gives_up();
    let sheet = &world.game().sheet;
    world.rule(Colour::Black, sheet.move_act(sheet.legal[0]));
    world.recover();
    assert_eq!(world.game().sheet.offer, None);
    assert!(world.problem().1.contains("draw"));
}

#[test]
fn whatever_the_line_does_each_chat_line_shows_once_and_in_order() {
    for seed in 0..300 {
        let mut dice = Seed(seed).dice("line", 0);
        let mut world = World::in_game();
        let mut accepted = Vec::new();
        for _ in 0..80 {
            match dice.below(12) {
                0 => world.go_silent_until_the_page_gives_up(),
                1 | 2 => {
                    // With so few words, the same line is often pending twice.
                    let text = ["yes", "no"][dice.below(2)];
                    if world.client.chat(text) {
                        accepted.push(text);
                    }
                }
                3..=5 => world.tick(),
                6..=8 => world.deliver_request(),
                9 | 10 => world.deliver_reply(),
                _ => world.deliver_everything(),
            }
            assert_eq!(world.chat_on_show(), accepted, "seed {seed}");
        }
        world.recover();
        assert_eq!(world.chat_on_show(), accepted, "seed {seed}");
        assert!(world.client.pending_chat().is_empty(), "seed {seed}");
    }
}

#[test]
fn a_press_that_cannot_go_is_refused_beside_its_cause() {
    let mut world = World::in_game();
    assert!(!world.client.chat(&"x".repeat(501)));
    assert_eq!(world.problem(), (Topic::Chat, "A chat line has 1 to 500 characters."));
    world.client.challenge("Cy");
    world.deliver_everything();
    assert_eq!(world.problem(), (Topic::Lobby, "Nobody."));
    world.client.socket_closed();
    assert!(!world.client.chat("Hello"));
    assert!(world.problem().1.contains("no connection"));
}

#[test]
fn a_search_goes_on_after_a_cut_unless_it_was_cancelled_or_has_succeeded() {
    let cut_while_seeking = || {
        let mut world = World::in_lobby();
        world.client.press(Request::Seek);
        world.deliver_everything();
        world.go_silent_until_the_page_gives_up();
        assert_eq!(world.client.wish(), Some(Wish::Anyone));
        world
    };
    let mut world = cut_while_seeking();
    world.recover();
    assert!(world.is_seeking);

    let mut world = cut_while_seeking();
    world.client.cancel_wish();
    world.recover();
    assert!(!world.is_seeking);

    let mut world = cut_while_seeking();
    world.start_game();
    world.recover();
    assert!(!world.is_seeking);
}

fn challenging_bo() -> World {
    let mut world = World::in_lobby();
    world.client.challenge("Bo");
    world.deliver_everything();
    world
}

#[test]
fn a_challenge_outlasts_a_cut_and_a_cancel_does_too() {
    let mut world = challenging_bo();
    world.go_silent_until_the_page_gives_up();
    world.recover();
    assert_eq!(world.client.wish(), Some(Wish::Player("Bo".into())));

    for page_knows_of_the_cut in [true, false] {
        let mut world = challenging_bo();
        if page_knows_of_the_cut {
            world.client.socket_closed();
        }
        world.client.cancel_wish();
        world.go_silent_until_the_page_gives_up();
        assert_eq!(world.client.wish(), None);
        world.recover();
        assert_eq!((world.client.wish(), world.challenging), (None, None));
    }
}

#[test]
fn a_challenge_that_ended_during_a_cut_is_explained_and_not_made_again() {
    let ended = Reply::ChallengeEnded { username: "Bo".into(), why: "Bo has signed out.".into() };
    for (notice, words) in
        [(ended, "Bo has signed out."), (Reply::Refused { why: DECLINED.into() }, DECLINED)]
    {
        let mut world = challenging_bo();
        world.go_silent_until_the_page_gives_up();
        world.challenging = None;
        world.notice = Some(notice);
        world.recover();
        assert_eq!((world.client.wish(), world.challenging), (None, None));
        let shown = world.client.lobby_notice.or(world.client.problem.map(|problem| problem.words));
        assert_eq!(shown.as_deref(), Some(words));
    }
}

#[test]
fn a_new_challenge_takes_down_the_notice_about_an_old_one() {
    let mut world = World::in_lobby();
    world.client.hear(Reply::ChallengeEnded { username: "Bo".into(), why: "Bo has signed out.".into() });
    world.client.hear(Reply::Lobby(Lobby::default()));
    assert!(world.client.lobby_notice.is_some());
    world.client.hear(Reply::Lobby(Lobby { challengers: vec!["Bo".into()], ..Lobby::default() }));
    assert_eq!(world.client.lobby_notice, None);
}

#[test]
fn a_refusal_goes_when_its_cause_has_gone() {
    let mut world = World::in_game();
    world.client.connect();
    world.deliver_request();
    world.deliver_reply();
    assert!(!world.client.chat("Too early"));
    world.deliver_everything();
    assert_eq!(world.client.problem, None);

    world.client.hear(Reply::Refused { why: DATABASE_AWAY.into() });
    assert_eq!(world.problem().1, DATABASE_AWAY);
    world.client.hear(Reply::Account(sign_in().account));
    assert_eq!(world.client.problem, None);
}

#[test]
fn a_page_that_is_handed_on_reconnects_at_once_but_never_in_a_tight_loop() {
    let mut world = World::in_game();
    for seconds in [0, 2, 3] {
        world.client.hear(Reply::Goodbye { why: "Shutting down.".into(), retry: true });
        assert_eq!(world.client.take_effects(), [ClientEffect::ConnectLater { seconds }]);
        world.client.connect();
        world.client.take_effects();
    }

    // With no account, a connection counts as open before the server has dealt with its `revoke`.
    let mut world = World::in_game();
    world.client.sign_out();
    world.client.take_effects();
    world.client.hear(Reply::Goodbye { why: DATABASE_AWAY.into(), retry: true });
    assert_eq!(world.client.take_effects(), [ClientEffect::ConnectLater { seconds: 1 }]);
}

#[test]
fn a_past_game_is_written_down_as_it_was_when_played() {
    let mut world = World::in_game();
    world.make_any_move();
    world.client.act(Act::Resign);
    world.deliver_everything();
    let played = world.game().sheet.played.clone();
    let Line { moves, ending, .. } = played.line.clone();
    let (side, opponent, ending) = (Colour::White, "Bo".into(), ending.unwrap());
    let past = PastGame { game: GAME, side, opponent, moves, ending, time: None };
    assert_eq!(past.transcript("Ada"), played);

    world.client.ask_for_past_games(0);
    assert_eq!(world.client.take_effects(), [], "an older server would refuse");
    world.client.hear(Reply::HasPastGames);
    world.client.ask_for_past_games(3);
    world.client.hear(Reply::PastGames(vec![past.clone()]));
    world.client.hear(Reply::PastGames(Vec::new()));
    let asking = ClientEffect::Send(Request::PastGames { after: 3 });
    let keeping = ClientEffect::KeepPastGames(vec![past]);
    assert_eq!(world.client.take_effects(), [ClientEffect::FetchPastGames, asking, keeping]);
}

#[test]
fn a_game_of_memory_waits_after_a_cut_or_is_said_to_be_gone() {
    for server_keeps_it in [true, false] {
        let mut world = World::in_lobby();
        world.client.start_memory(Pads::Four, Difficulty::Easy);
        world.deliver_everything();
        world.go_silent_until_the_page_gives_up();
        assert!(world.client.is_memory_interrupted);
        if server_keeps_it {
            world.interrupted_memory = world.client.memory.as_ref().map(Game::to_transcript);
        }
        world.recover();
        assert_eq!(world.client.is_playing_memory(), server_keeps_it);
        assert_eq!(world.client.problem.is_none(), server_keeps_it);
    }
}

#[test]
fn the_board_never_rewinds_while_the_page_catches_up() {
    let mut world = World::in_game();
    world.make_any_move();
    world.deliver_everything();
    world.client.connect();
    while !world.client.is_open() {
        world.deliver_request();
        world.deliver_reply();
        assert_eq!(world.game().sheet.plies.len(), 1);
    }
}

#[test]
fn signing_out_forgets_the_account_and_ends_its_token_in_every_state() {
    let signing_in = || {
        let mut world = World::connecting();
        world.start_game();
        world.deliver_request();
        world.deliver_request();
        world
    };
    let cut_off = || {
        let mut world = World::in_game();
        world.client.socket_closed();
        world
    };
    for mut world in [World::in_game(), signing_in(), cut_off()] {
        world.carry_out_effects();
        world.storage_effects.clear();
        world.client.sign_out();
        world.recover();
        assert_eq!(world.storage_effects, [ClientEffect::Forget { username: "Ada".into() }]);
        assert!(world.client.account.is_none() && world.client.game.is_none());
        assert!(!world.is_token_valid);
    }
}

#[test]
fn a_sign_out_that_was_dropped_is_made_good() {
    let mut world = World::in_game();
    world.client.sign_out();
    world.go_silent_until_the_page_gives_up();
    world.client.connect();
    world.go_silent_until_the_page_gives_up();
    world.recover();
    assert!(!world.is_token_valid);
}

#[test]
fn an_expired_sign_in_is_forgotten_too() {
    let mut world = World::in_game();
    world.is_token_valid = false;
    world.client.connect();
    world.recover();
    assert_eq!(world.storage_effects.last(), Some(&ClientEffect::ForgetExpired(sign_in())));
    assert_eq!(world.client.game, None);
}

#[test]
fn leaving_costs_something_only_in_a_live_game() {
    let mut world = World::in_game();
    assert!(world.client.cost_of_leaving().unwrap().contains("Bo may claim it"));
    world.client.act(Act::Resign);
    world.deliver_everything();
    assert_eq!(world.client.cost_of_leaving(), None);
}

#[test]
fn a_stored_game_of_version_1_opens_whole() {
    let json = include_str!("../fixtures/online-game-v1.json");
    let game = OnlineGame::from_json(json).unwrap();
    assert_eq!(game.sheet.plies[0].san, "e4");
    assert_eq!(game.chat().collect::<Vec<_>>(), [(Colour::Black, "Good luck")]);
    assert_eq!(game.name_of(game.side), "Ada");
    assert_eq!(OnlineGame::from_json(&game.to_json()), Some(game));
    assert_eq!(OnlineGame::from_json(&json.replace("\"version\":1", "\"version\":2")), None);
}
