//! The port, its connections, and the name by which browsers reach it.

use std::convert::Infallible;
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;

use crate::StartError;

const USUAL_PORT: u16 = 8181;

pub fn bind(host: Option<&str>, port: Option<u16>) -> Result<(TcpListener, SocketAddr), StartError> {
    let host = host.unwrap_or("127.0.0.1");
    let attempt = |port| {
        let listener = TcpListener::bind((host.trim_matches(['[', ']']), port))?;
        let local = listener.local_addr()?;
        Ok((listener, local))
    };
    match port {
        Some(port) => attempt(port),
        // The next few come first, so that a second server too is found again after a restart.
        None => {
            (USUAL_PORT..USUAL_PORT + 10).find_map(|port| attempt(port).ok()).map_or_else(|| attempt(0), Ok)
        }
    }
    .map_err(|cause| StartError::Listen { address: format!("{host}:{}", port.unwrap_or(USUAL_PORT)), cause })
}

/// Answers every connection. Unlike `axum::serve`, it hangs up on one that takes longer than `patience` to ask.
pub async fn serve(mut listener: tokio::net::TcpListener, router: Router, patience: Duration) -> Infallible {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        let (stream, _) = Listener::accept(&mut listener).await;
        let _ = stream.set_nodelay(true);
        let service = TowerToHyperService::new(router.clone());
        tokio::spawn(http.serve_connection(TokioIo::new(stream), service).with_upgrades());
    }
}

/// What a link to the server starts with.
pub fn origin(host: Option<&str>, mut local: SocketAddr) -> String {
    if local.ip().is_unspecified() {
        local.set_ip(network_address().unwrap_or(Ipv4Addr::LOCALHOST.into()));
    } else if let Some(name) = host.filter(|host| host.trim_matches(['[', ']']).parse::<IpAddr>().is_err()) {
        return format!("http://{name}:{}", local.port());
    }
    format!("http://{local}")
}

/// This computer's likeliest address on its network. Home networks come before container bridges.
fn network_address() -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?;
    let usable = interfaces.iter().filter(|interface| !interface.is_loopback() && !interface.is_link_local());
    usable.map(if_addrs::Interface::ip).min_by_key(|ip| match ip {
        IpAddr::V4(ip) if ip.octets().starts_with(&[192, 168]) => 0,
        IpAddr::V4(ip) if ip.octets()[0] != 172 => 1,
        IpAddr::V4(_) => 2,
        IpAddr::V6(_) => 3,
    })
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use super::*;

    #[test]
    fn a_taken_usual_port_gives_way_to_another() {
        let (first, second) = (bind(None, None).unwrap(), bind(None, None).unwrap());
        assert!(first.1 != second.1 && second.1.ip().is_loopback());
    }

    #[test]
    fn a_request_that_never_ends_is_hung_up_on() {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
        let mut stream = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        stream.write_all(b"GET / HTTP/1.1\r\n").unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        runtime.spawn(serve(listener, Router::new(), Duration::from_millis(50)));
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}
