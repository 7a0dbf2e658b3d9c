//! A peer that writes whatever bytes it is told to, as a build of another version might.

use std::net::SocketAddr;
use std::sync::{Arc, LazyLock};
use std::{future, thread};

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use quinn::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use quinn::rustls::sign::{CertifiedKey, SingleCertAndKey};
use quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use quinn::{Connection, Endpoint, RecvStream, SendStream};
use redoubt_protocol::{ConnectionId, NETWORK_VERSION};
use redoubt_transport::Listener;
use tokio::runtime::{Builder, Handle};

use crate::support::{accepted, any_port, deadline};

/// Spelled out here, since it may never change.
pub(crate) const ALPN: &[u8] = b"redoubt";

/// Runs `work` on a runtime whose own thread keeps the connections going between calls.
pub(crate) fn run<T>(work: impl Future<Output = T>) -> T {
    static RUNTIME: LazyLock<Handle> = LazyLock::new(|| {
        let runtime = Builder::new_current_thread().enable_all().build().unwrap();
        let handle = runtime.handle().clone();
        thread::spawn(move || runtime.block_on(future::pending::<()>()));
        handle
    });
    RUNTIME.block_on(async { tokio::time::timeout_at(deadline().into(), work).await.unwrap() })
}

#[expect(deprecated, reason = "it is the provider that the transport uses")]
fn provider() -> Arc<rustls::crypto::CryptoProvider> {
    Arc::new(rustls::crypto::ring::default_provider())
}

pub(crate) struct Raw {
    pub(crate) connection: Connection,
    pub(crate) send: SendStream,
    receive: RecvStream,
}

impl Raw {
    /// Finishes QUIC's handshake, and says nothing.
    pub(crate) fn dial(host: SocketAddr) -> Raw {
        let mut tls = rustls::ClientConfig::builder_with_provider(provider())
            .with_safe_default_protocol_versions()
            .unwrap()
            .dangerous()
            .with_custom_certificate_verifier(Arc::new(Credulous))
            .with_no_client_auth();
        tls.alpn_protocols = vec![ALPN.to_vec()];
        let config = quinn::ClientConfig::new(Arc::new(QuicClientConfig::try_from(tls).unwrap()));
        run(async {
            let endpoint = Endpoint::client(any_port()).unwrap();
            let connection = endpoint.connect_with(config, host, "any").unwrap().await.unwrap();
            let (send, receive) = connection.open_bi().await.unwrap();
            Raw { connection, send, receive }
        })
    }

    pub(crate) fn join(host: &mut Listener) -> (Raw, ConnectionId) {
        let mut raw = Raw::dial(host.local_address());
        raw.write(&NETWORK_VERSION.to_le_bytes());
        assert_eq!(raw.read(), [0x01]);
        (raw, accepted(host))
    }

    pub(crate) fn accept(host: &Endpoint) -> Raw {
        run(async {
            let connection = host.accept().await.unwrap().await.unwrap();
            let (send, receive) = connection.accept_bi().await.unwrap();
            Raw { connection, send, receive }
        })
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) {
        run(self.send.write_all(bytes)).unwrap();
    }

    pub(crate) fn read<const N: usize>(&mut self) -> [u8; N] {
        let mut bytes = [0; N];
        run(self.receive.read_exact(&mut bytes)).unwrap();
        bytes
    }

    pub(crate) fn datagram(&self, bytes: &[u8]) {
        self.connection.send_datagram(bytes.to_vec().into()).unwrap();
    }
}

/// With `owns_key` false, it shows a certificate that is someone else's.
pub(crate) fn raw_host(alpn: &[u8], owns_key: bool) -> Endpoint {
    let make = || rcgen::generate_simple_self_signed(["any".to_owned()]).unwrap();
    let (own, other) = (make(), make());
    let shown = if owns_key { &own } else { &other }.cert.der().clone();
    let builder = rustls::ServerConfig::builder_with_provider(provider())
        .with_safe_default_protocol_versions()
        .unwrap();
    let key = PrivatePkcs8KeyDer::from(own.signing_key.serialize_der());
    let key = provider().key_provider.load_private_key(key.into()).unwrap();
    let certificate = SingleCertAndKey::from(CertifiedKey::new(vec![shown], key));
    let mut tls = builder.with_no_client_auth().with_cert_resolver(Arc::new(certificate));
    tls.alpn_protocols = vec![alpn.to_vec()];
    let config =
        quinn::ServerConfig::with_crypto(Arc::new(QuicServerConfig::try_from(tls).unwrap()));
    run(async { Endpoint::server(config, any_port()).unwrap() })
}

#[derive(Debug)]
struct Credulous;

impl ServerCertVerifier for Credulous {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn verify_tls13_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Ok(HandshakeSignatureValid::assertion())
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ECDSA_NISTP256_SHA256]
    }
}
