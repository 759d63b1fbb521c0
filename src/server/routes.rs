//! The HTTP routes: the site's files, `/health` and `/ws`.

use std::{
    io::ErrorKind,
    net::IpAddr,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::Sender,
    },
};

use axum::{
    Extension, Router,
    extract::{State, WebSocketUpgrade},
    http::{HeaderMap, HeaderValue, StatusCode, header},
    middleware::map_response_with_state,
    response::{Html, IntoResponse, Response},
    routing::get,
};
use guess_four::online::DATABASE_AWAY;
use tower_http::{compression::CompressionLayer, services::ServeDir};

use crate::{
    connection,
    hub::HubInput,
    limits::MAX_MESSAGE_BYTES,
    origin,
    places::{NoPlace, Place, Places},
    settings::ServerSettings,
};

/// It tells the page that it may connect to where it came from without asking.
const MARKED_HEAD: &str = r#"<head><meta name="guess-four-server" content="1">"#;
const NOT_ACCEPTING: &str = "The server is not accepting connections.";
/// Each connection has one, so it is far smaller than the default.
const READ_BUFFER_BYTES: usize = 2048;
/// A message somewhat over the limit is still read, so that the refusal reaches its sender.
const MOST_BYTES_READ: usize = 8 * MAX_MESSAGE_BYTES;

pub struct RouteState {
    pub settings: ServerSettings,
    pub hub: Sender<HubInput>,
    /// An HTTP connection can outlive the listener, and must not become a player's then.
    pub accepting: AtomicBool,
    pub has_database: Arc<AtomicBool>,
    pub player_places: Places,
    pub http_places: Places,
}

/// The other end of an HTTP connection. Each of its requests carries a copy.
#[derive(Clone)]
pub struct HttpPeer {
    pub address: IpAddr,
    pub _place: Arc<Place>,
}

pub fn router(state: Arc<RouteState>) -> Router {
    Router::new()
        .route("/", get(front_page))
        .route("/index.html", get(front_page))
        .route("/health", get(health))
        .fallback_service(ServeDir::new(&state.settings.site))
        .layer(CompressionLayer::new())
        .layer(map_response_with_state(state.clone(), close_if_crowded))
        .route("/ws", get(upgrade))
        .with_state(state)
}

/// A browser keeps its connections open in case it needs them again, which a crowded server cannot afford.
async fn close_if_crowded(State(state): State<Arc<RouteState>>, mut response: Response) -> Response {
    if state.http_places.is_over_half_full() {
        response.headers_mut().insert(header::CONNECTION, HeaderValue::from_static("close"));
    }
    response
}

/// Tells a load balancer whether to send players here.
async fn health(State(state): State<Arc<RouteState>>) -> Response {
    let (status, words) = if !state.accepting.load(Ordering::SeqCst) {
        (StatusCode::SERVICE_UNAVAILABLE, NOT_ACCEPTING)
    } else if !state.has_database.load(Ordering::SeqCst) {
        (StatusCode::SERVICE_UNAVAILABLE, DATABASE_AWAY)
    } else {
        (StatusCode::OK, "ok")
    };
    (status, [(header::CACHE_CONTROL, "no-store")], words).into_response()
}

async fn front_page(State(state): State<Arc<RouteState>>) -> Response {
    match tokio::fs::read_to_string(state.settings.site.join("index.html")).await {
        Ok(page) => {
            let page = Html(page.replacen("<head>", MARKED_HEAD, 1));
            ([(header::CACHE_CONTROL, "no-cache")], page).into_response()
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            (StatusCode::NOT_FOUND, "The site has not been built. Run scripts/build.").into_response()
        }
        Err(error) => {
            tracing::error!(%error, "could not read the site's index.html");
            let why = "The server could not read the site just now. Its log says why.";
            (StatusCode::SERVICE_UNAVAILABLE, why).into_response()
        }
    }
}

async fn upgrade(
    State(state): State<Arc<RouteState>>,
    Extension(peer): Extension<HttpPeer>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !state.accepting.load(Ordering::SeqCst) {
        return (StatusCode::SERVICE_UNAVAILABLE, NOT_ACCEPTING).into_response();
    }
    if !origin::is_allowed(&headers, &state.settings.allow_origin) {
        let origin = headers.get(header::ORIGIN);
        tracing::warn!(?origin, "refused a site that --allow-origin does not list");
        let why = "This site's origin is not allowed. See --allow-origin.";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let upgrade = upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_message_size(MOST_BYTES_READ)
        .max_frame_size(MOST_BYTES_READ);
    let forwarded = if state.settings.behind_proxy { forwarded_address(&headers) } else { None };
    let address = forwarded.unwrap_or(peer.address);
    match state.player_places.take_one(address) {
        Ok(place) => upgrade.on_upgrade(async move |mut socket| {
            connection::serve(&mut socket, address, state.hub.clone()).await;
            drop(place);
            connection::close(socket).await;
        }),
        // A page cannot read an HTTP error on a WebSocket, so the refusal is said inside one.
        Err(no_place) => upgrade.on_upgrade(async move |mut socket| {
            let why = match no_place {
                NoPlace::Full => "The server is full. Try again later.",
                NoPlace::AddressFull => "Too many players are connected from your network. Try again later.",
            };
            connection::say_goodbye(&mut socket, why.into(), true).await;
            connection::close(socket).await;
            drop(peer);
        }),
    }
}

/// The last address is the one that the proxy wrote. Any before it came from the client.
fn forwarded_address(headers: &HeaderMap) -> Option<IpAddr> {
    let addresses = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    addresses.rsplit(',').next()?.trim().parse().ok()
}
