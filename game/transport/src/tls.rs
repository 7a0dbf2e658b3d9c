//! Encryption, with no proof of who the host is.
//!
//! Players join by address, and no authority vouches for one. So a host makes up a certificate each
//! time it starts, and a client accepts any. The client still verifies the handshake's signature,
//! which shows that the host holds that certificate's key. This defeats a listener on the path, but
//! not someone who can answer in the host's place.

use std::sync::Arc;

use quinn::crypto::rustls::{QuicClientConfig, QuicServerConfig};
use quinn::rustls::client::danger::{
    HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier,
};
use quinn::rustls::crypto::{self, CryptoProvider, WebPkiSupportedAlgorithms, ring};
use quinn::rustls::pki_types::{CertificateDer, PrivatePkcs8KeyDer, ServerName, UnixTime};
use quinn::rustls::version::TLS13;
use quinn::rustls::{self, DigitallySignedStruct, SignatureScheme};
use rcgen::{CertificateParams, KeyPair, PKCS_ECDSA_P256_SHA256};

use crate::Error;

/// It has no version in it and never changes, so that any two builds get as far as the hello.
#[netfmt::agreed]
const ALPN: &[u8] = b"redoubt";

/// TLS wants a name. Nothing checks it.
pub(crate) const HOST_NAME: &str = "redoubt";

#[expect(deprecated, reason = "ring lacks post-quantum key exchange, which a match can do without")]
fn provider() -> CryptoProvider {
    ring::default_provider()
}

pub(crate) fn host() -> Result<QuicServerConfig, Error> {
    // Every TLS client has this curve, and it is quick: handshakes share a thread with the match.
    let key = KeyPair::generate_for(&PKCS_ECDSA_P256_SHA256).map_err(Error::start)?;
    let certificate = CertificateParams::new([HOST_NAME.to_owned()])
        .and_then(|it| it.self_signed(&key))
        .map_err(Error::start)?;
    let key = PrivatePkcs8KeyDer::from(key.serialize_der());
    let mut config = rustls::ServerConfig::builder_with_provider(provider().into())
        .with_protocol_versions(&[&TLS13])
        .map_err(Error::start)?
        .with_no_client_auth()
        .with_single_cert(vec![certificate.der().clone()], key.into())
        .map_err(Error::start)?;
    config.alpn_protocols = vec![ALPN.to_vec()];
    // No client resumes a session.
    config.send_tls13_tickets = 0;
    config.try_into().map_err(Error::start)
}

pub(crate) fn client() -> Result<QuicClientConfig, Error> {
    let provider = provider();
    let verifier = AnyCertificate(provider.signature_verification_algorithms);
    let mut config = rustls::ClientConfig::builder_with_provider(provider.into())
        .with_protocol_versions(&[&TLS13])
        .map_err(Error::start)?
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(verifier))
        .with_no_client_auth();
    config.alpn_protocols = vec![ALPN.to_vec()];
    config.try_into().map_err(Error::start)
}

#[derive(Debug)]
struct AnyCertificate(WebPkiSupportedAlgorithms);

impl ServerCertVerifier for AnyCertificate {
    fn verify_server_cert(
        &self,
        _certificate: &CertificateDer,
        _intermediates: &[CertificateDer],
        _name: &ServerName,
        _ocsp: &[u8],
        _now: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls12_signature(message, certificate, signature, &self.0)
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        certificate: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        crypto::verify_tls13_signature(message, certificate, signature, &self.0)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        self.0.supported_schemes()
    }
}
