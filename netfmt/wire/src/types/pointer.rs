//! Pointers to one value. They add no bits, but count as a level, since types recurse through them.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;

use crate::coding::{Attribute, Coding};
use crate::{DecodeError, EncodeError, Reader, Wire, Writer};

macro_rules! pointer {
    ($pointer:ty, $new:expr $(, $lifetime:lifetime, $bound:path)?) => {
        impl<$($lifetime,)? T: Wire $(+ $bound)?> Wire for $pointer {
            const __IS_MESSAGE: bool = T::__IS_MESSAGE;

            #[inline]
            fn encode(&self, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                writer.nested(|writer| T::encode(self, writer))
            }

            #[inline]
            fn decode(reader: &mut Reader<'_>) -> Result<Self, DecodeError> {
                reader.nested(T::decode).map($new)
            }
        }

        #[diagnostic::do_not_recommend]
        impl<$($lifetime,)? T $(: $bound)?, C: Attribute + Coding<T>> Coding<$pointer> for C {
            const WIDTH: u32 = <C as Coding<T>>::WIDTH;

            #[inline]
            fn encode(self, value: &$pointer, writer: &mut Writer<'_>) -> Result<(), EncodeError> {
                writer.nested(|writer| <C as Coding<T>>::encode(self, value, writer))
            }

            #[inline]
            fn decode(self, reader: &mut Reader<'_>) -> Result<$pointer, DecodeError> {
                reader.nested(|reader| <C as Coding<T>>::decode(self, reader)).map($new)
            }
        }
    };
}

pointer!(Box<T>, Box::new);
pointer!(Rc<T>, Rc::new);
#[cfg(target_has_atomic = "ptr")]
pointer!(Arc<T>, Arc::new);
pointer!(Cow<'a, T>, Cow::Owned, 'a, Clone);
