//! Where PostgreSQL is, and how the line to it is protected. No message here quotes the URL, which may hold a
//! password.

use std::{net::IpAddr, path::Path, sync::Arc};

use percent_encoding::percent_decode_str;
use rustls::{
    ClientConfig, RootCertStore,
    pki_types::{CertificateDer, pem::PemObject},
};
use tokio_postgres::{
    Config,
    config::{Host, SslMode},
};
use tokio_postgres_rustls::MakeRustlsConnect;

const UNREADABLE: &str = "--database takes a URL such as postgres://user@host:5432/name?sslmode=verify-full. \
                          Put the password in PGPASSWORD, or percent-encode it";

#[derive(Clone)]
pub struct PostgresAddress {
    pub(super) config: Config,
    pub(super) tls: MakeRustlsConnect,
}

impl PostgresAddress {
    /// `password` counts if the URL has none.
    pub fn read(url: &str, password: Option<String>) -> Result<PostgresAddress, String> {
        let url = url.trim();
        // After a second @, a part of the password would be looked up as the name of a host.
        if !(url.starts_with("postgres://") || url.starts_with("postgresql://"))
            || url.matches('@').count() > 1
        {
            return Err(UNREADABLE.into());
        }
        let (url, mode) = without_option(url, "sslmode");
        let (url, authority) = without_option(&url, "sslrootcert");
        let mut config: Config = url.parse().map_err(|_| UNREADABLE)?;
        if let Some(password) = password.filter(|_| config.get_password().is_none()) {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("guess-four");
        }
        let is_encrypted = match mode.as_deref() {
            Some("disable") => false,
            Some("require" | "verify-ca" | "verify-full") => true,
            None | Some("allow" | "prefer") => authority.is_some() || !is_on_this_machine(&config),
            Some(_) => return Err("sslmode may be verify-full or disable".into()),
        };
        config.ssl_mode(if is_encrypted { SslMode::Require } else { SslMode::Disable });
        let authorities =
            if is_encrypted { authorities(authority.as_deref())? } else { RootCertStore::empty() };
        #[expect(deprecated, reason = "ring has no post-quantum keys, but aws-lc is a far larger build")]
        let cryptography = rustls::crypto::ring::default_provider();
        let tls = ClientConfig::builder_with_provider(Arc::new(cryptography))
            .with_safe_default_protocol_versions()
            .map_err(|error| error.to_string())?
            .with_root_certificates(authorities)
            .with_no_client_auth();
        Ok(PostgresAddress { config, tls: MakeRustlsConnect::new(tls) })
    }
}

/// Takes out an option that libpq knows and the driver does not, and returns its value too.
fn without_option(url: &str, name: &str) -> (String, Option<String>) {
    let host_start = url.find('@').unwrap_or(0);
    let Some(mark) = url[host_start..].find('?') else { return (url.into(), None) };
    let (base, query) = url.split_at(host_start + mark + 1);
    let mut found = None;
    let mut others = Vec::new();
    for option in query.split('&') {
        match option.split_once('=') {
            Some((key, value)) if key == name => {
                found = Some(percent_decode_str(value).decode_utf8_lossy().into())
            }
            _ => others.push(option),
        }
    }
    (format!("{base}{}", others.join("&")), found)
}

fn is_on_this_machine(config: &Config) -> bool {
    let is_local = |host: &Host| match host {
        Host::Tcp(name) => name == "localhost" || name.parse().is_ok_and(|ip: IpAddr| ip.is_loopback()),
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    config.get_hosts().iter().all(is_local) && config.get_hostaddrs().iter().all(IpAddr::is_loopback)
}

/// Those in the file, or else those that the system trusts.
fn authorities(file: Option<&str>) -> Result<RootCertStore, String> {
    let certificates = match file {
        None | Some("system") => rustls_native_certs::load_native_certs().certs,
        Some(file) => CertificateDer::pem_file_iter(Path::new(file))
            .and_then(Iterator::collect)
            .map_err(|error| format!("cannot read sslrootcert: {error}"))?,
    };
    let mut store = RootCertStore::empty();
    store.add_parsable_certificates(certificates);
    if store.is_empty() {
        return Err("there is no authority to trust; name a PEM file of certificates in sslrootcert".into());
    }
    Ok(store)
}
