//! The listening socket and the HTTP routes: the site, and `/ws`.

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

use axum::{
    Router,
    extract::{ConnectInfo, State, WebSocketUpgrade},
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
    routing::get,
    serve::ListenerExt,
};
use tokio::{net::TcpListener, sync::Semaphore, task::JoinHandle};
use tower_http::services::ServeDir;

use crate::{Settings, connection, hub::Input, limits::MAX_MESSAGE_BYTES};

pub struct Door {
    shared: Arc<Shared>,
    port: u16,
    serving: Option<JoinHandle<()>>,
    closed: bool,
}

struct Shared {
    settings: Settings,
    hub: Sender<Input>,
    /// An HTTP connection can outlive the listener, and must not become a player's then.
    accepting: AtomicBool,
    places: Arc<Semaphore>,
}

impl Door {
    pub fn new(settings: Settings, hub: Sender<Input>) -> Door {
        let (port, places) =
            (settings.port, Arc::new(Semaphore::new(settings.max_connections.min(Semaphore::MAX_PERMITS))));
        Door {
            shared: Arc::new(Shared { settings, hub, accepting: false.into(), places }),
            port,
            serving: None,
            closed: true,
        }
    }

    /// Says where it listens.
    pub async fn open(&mut self) -> io::Result<String> {
        let mut address = SocketAddr::new(self.shared.settings.address, self.port);
        if self.serving.is_none() {
            let listener = TcpListener::bind(address)
                .await
                .map_err(|error| io::Error::other(format!("cannot listen on {address}: {error}")))?;
            address = listener.local_addr()?;
            let routes = Router::new()
                .route("/ws", get(upgrade))
                .route("/", get(front_page))
                .route("/index.html", get(front_page))
                .fallback_service(ServeDir::new(&self.shared.settings.site))
                .with_state(self.shared.clone());
            let listener = listener.tap_io(|stream| _ = stream.set_nodelay(true));
            self.serving = Some(tokio::spawn(async {
                _ = axum::serve(listener, routes.into_make_service_with_connect_info::<SocketAddr>()).await
            }));
            (self.port, self.closed) = (address.port(), false);
            self.shared.accepting.store(true, Ordering::SeqCst);
        }
        Ok(format!("Listening on http://{address}/"))
    }

    pub async fn stop(&mut self) {
        self.shared.accepting.store(false, Ordering::SeqCst);
        if let Some(serving) = self.serving.take() {
            serving.abort();
            _ = serving.await;
        }
    }

    pub async fn close(&mut self, why: &'static str) {
        self.stop().await;
        self.closed = true;
        _ = self.shared.hub.send(Input::DismissAll(why));
    }

    /// Gives the goodbyes a moment to go out.
    pub async fn drain(&self) {
        let everyone = self
            .shared
            .places
            .acquire_many(u32::try_from(self.shared.settings.max_connections).unwrap_or(u32::MAX));
        _ = tokio::time::timeout(Duration::from_secs(1), everyone).await;
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// Whether it could.
    pub fn set_port(&mut self, port: u16) -> bool {
        self.port = if self.closed { port } else { self.port };
        self.closed
    }
}

/// The mark tells the page that it may connect to where it came from without asking.
async fn front_page(State(shared): State<Arc<Shared>>) -> Response {
    match tokio::fs::read_to_string(shared.settings.site.join("index.html")).await {
        Ok(page) => (
            [(header::CACHE_CONTROL, "no-cache")],
            Html(page.replacen("<head>", "<head><meta name=\"guess-four-server\" content=\"1\">", 1)),
        )
            .into_response(),
        Err(_) => (StatusCode::NOT_FOUND, "The site has not been built. Run scripts/build.").into_response(),
    }
}

async fn upgrade(
    State(shared): State<Arc<Shared>>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    headers: HeaderMap,
    socket: WebSocketUpgrade,
) -> Response {
    if !shared.accepting.load(Ordering::SeqCst) {
        return (StatusCode::SERVICE_UNAVAILABLE, "The server is not accepting connections.").into_response();
    }
    if !is_allowed(&headers, &shared.settings.allow_origin) {
        tracing::warn!(origin = ?headers.get(header::ORIGIN), "refused a site that --allow-origin does not list");
        return (StatusCode::FORBIDDEN, "This site's origin is not allowed. See --allow-origin.")
            .into_response();
    }
    let (place, hub) = (shared.places.clone().try_acquire_owned().ok(), shared.hub.clone());
    // A message somewhat over the limit is still read, so that the refusal reaches its sender.
    let socket = socket
        .read_buffer_size(2048)
        .max_message_size(8 * MAX_MESSAGE_BYTES)
        .max_frame_size(8 * MAX_MESSAGE_BYTES);
    socket.on_upgrade(move |socket| connection::serve(socket, peer.ip(), place, hub))
}

/// Only browsers send an origin, and only they need protecting from other sites.
fn is_allowed(headers: &HeaderMap, allowed: &[String]) -> bool {
    let host_of = |address: &str| {
        address
            .trim()
            .rsplit("://")
            .next()
            .and_then(|rest| rest.split('/').next())
            .map(str::to_ascii_lowercase)
    };
    let Some(origin) = headers.get(header::ORIGIN).map(|origin| origin.to_str().unwrap_or_default()) else {
        return true;
    };
    let same_scheme = |entry: &str| {
        entry
            .trim()
            .split_once("://")
            .is_none_or(|(scheme, _)| origin.starts_with(&format!("{}://", scheme.to_ascii_lowercase())))
    };
    let own = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    allowed
        .iter()
        .map(String::as_str)
        .chain(own)
        .any(|entry| entry == "*" || (same_scheme(entry) && host_of(entry) == host_of(origin)))
}
