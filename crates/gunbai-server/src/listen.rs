//! The port, and the name by which browsers reach it.

use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};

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
