//! IP and socket addresses.

use core::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};

use crate::golomb::{Tag, decode_tag};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

/// Sends `$address` as `$parts`.
macro_rules! by_parts {
    ($address:ty as $parts:ty, $split:expr, $join:expr) => {
        impl Wire for $address {
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                let split: fn(&Self) -> $parts = $split;
                split(self).encode(writer)
            }

            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                <$parts>::decode(reader).map($join)
            }
        }
    };
}

by_parts!(Ipv4Addr as [u8; 4], Self::octets, Self::from);
by_parts!(Ipv6Addr as [u8; 16], Self::octets, Self::from);
by_parts!(SocketAddrV4 as (Ipv4Addr, u16), |address| (*address.ip(), address.port()), |(
    ip,
    port,
)| Self::new(
    ip, port
));
// The flow label and the scope mean nothing on another machine.
by_parts!(SocketAddrV6 as (Ipv6Addr, u16), |address| (*address.ip(), address.port()), |(
    ip,
    port,
)| Self::new(
    ip, port, 0, 0
));

macro_rules! either_family {
    ($($address:ty),*) => {$(
        impl Wire for $address {
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                Tag::new(self.is_ipv6().into()).encode(writer);
                match self {
                    Self::V4(address) => address.encode(writer),
                    Self::V6(address) => address.encode(writer),
                }
            }

            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                match decode_tag(reader)? {
                    0 => Wire::decode(reader).map(Self::V4),
                    1 => Wire::decode(reader).map(Self::V6),
                    other => Err(DecodeError::UnknownVariant(other)),
                }
            }
        }
    )*};
}

either_family!(IpAddr, SocketAddr);
