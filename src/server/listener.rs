//! The listening socket, which the operator can stop, close and move to another port.

use std::{
    io,
    net::SocketAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
    time::Duration,
};

use axum::{Router, http::Request};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::oneshot,
    task::JoinHandle,
};
use tokio_io_timeout::TimeoutStream;

use crate::{
    capacity::Capacity,
    hub::HubInput,
    places::Places,
    routes::{self, HttpPeer, RouteState},
    settings::ServerSettings,
};

const GOODBYES_TIMEOUT: Duration = Duration::from_secs(1);
const PAUSE_AFTER_ERROR: Duration = Duration::from_secs(1);
/// For the whole of a request's headers, counted from the end of the last response.
const REQUEST_TIMEOUT: Duration = Duration::from_secs(10);
const CONNECTIONS_PER_BROWSER: usize = 6;

pub struct Listener {
    /// Where it listens, or will at the next start.
    pub port: u16,
    state: Arc<RouteState>,
    accepting_task: Option<JoinHandle<()>>,
    closed: bool,
}

impl Listener {
    pub fn new(settings: ServerSettings, hub: Sender<HubInput>, has_database: Arc<AtomicBool>) -> Listener {
        let port = settings.port;
        let capacity = Capacity::for_players(settings.max_connections);
        let http_per_address = if settings.behind_proxy {
            usize::MAX
        } else {
            settings.max_per_address.saturating_mul(CONNECTIONS_PER_BROWSER)
        };
        let state = RouteState {
            player_places: Places::new("players", capacity.players, settings.max_per_address),
            http_places: Places::new("HTTP connections", capacity.http_connections, http_per_address),
            accepting: false.into(),
            has_database,
            settings,
            hub,
        };
        Listener { port, state: Arc::new(state), accepting_task: None, closed: true }
    }

    /// Begins to accept connections, and returns a line that says where.
    pub async fn start(&mut self) -> io::Result<String> {
        let mut address = SocketAddr::new(self.state.settings.address, self.port);
        if self.accepting_task.is_none() {
            let socket = TcpListener::bind(address)
                .await
                .map_err(|error| io::Error::other(format!("cannot listen on {address}: {error}")))?;
            address = socket.local_addr()?;
            self.port = address.port();
            self.closed = false;
            _ = self.state.hub.send(HubInput::Listening(address));
            self.state.accepting.store(true, Ordering::SeqCst);
            self.accepting_task = Some(tokio::spawn(accept(socket, self.state.clone())));
        }
        Ok(format!("Listening on http://{address}/"))
    }

    /// Accepts nobody new. Those who are here play on.
    pub async fn stop(&mut self) {
        self.state.accepting.store(false, Ordering::SeqCst);
        if let Some(task) = self.accepting_task.take() {
            task.abort();
            _ = task.await;
        }
    }

    /// Stops, and sends everyone away.
    pub async fn close(&mut self, why: &'static str) {
        self.stop().await;
        self.closed = true;
        _ = self.state.hub.send(HubInput::DismissAll(why));
    }

    pub async fn describe_pool(&self) -> String {
        let (sender, answer) = oneshot::channel();
        _ = self.state.hub.send(HubInput::DescribePool(sender));
        answer
            .await
            .unwrap_or_else(|_| "This server is out of the pool until it reaches its database.".into())
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Waits a moment for the connections to send their goodbyes and end.
    pub async fn wait_for_goodbyes(&self) {
        _ = tokio::time::timeout(GOODBYES_TIMEOUT, self.state.player_places.wait_until_empty()).await;
    }
}

async fn accept(socket: TcpListener, state: Arc<RouteState>) {
    let router = routes::router(state.clone());
    loop {
        let (stream, peer) = match socket.accept().await {
            Ok(accepted) => accepted,
            Err(error) => {
                tracing::warn!(%error, "could not accept a connection");
                tokio::time::sleep(PAUSE_AFTER_ERROR).await;
                continue;
            }
        };
        let address = peer.ip().to_canonical();
        // While this waits, further connections queue in the operating system.
        match state.http_places.wait_for_one(address).await {
            Ok(place) => {
                let peer = HttpPeer { address, _place: Arc::new(place) };
                tokio::spawn(serve_http(stream, peer, router.clone(), state.settings.idle_timeout()));
            }
            Err(_) => drop(stream),
        }
    }
}

/// Answers one connection's requests, until it closes, falls silent or becomes a WebSocket.
/// `axum::serve` would do this, but it has no timeouts.
async fn serve_http(stream: TcpStream, peer: HttpPeer, router: Router, idle_timeout: Duration) {
    _ = stream.set_nodelay(true);
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(idle_timeout));
    let routes = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(idle_timeout.min(REQUEST_TIMEOUT))
        .serve_connection(TokioIo::new(Box::pin(stream)), service);
    // An error here is a client that left or timed out, which is no news.
    _ = connection.with_upgrades().await;
}
