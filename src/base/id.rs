/// A number that names one row of one table.
pub trait Id: Copy + Ord + std::hash::Hash + std::fmt::Debug {
    /// The id of the row at `index`; people count from 1, so index 0 is `C1`.
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

/// Defines an id that is shown, and parsed, as its prefix and number.
macro_rules! define_id {
    ($(#[$doc:meta])* $name:ident($repr:ty), $prefix:literal) => {
        $(#[$doc])*
        #[doc = concat!("Names one row, and is written like `", $prefix, "3`.")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(std::num::NonZero<$repr>);

        impl $crate::base::Id for $name {
            fn from_index(index: usize) -> Self {
                Self(std::num::NonZero::<$repr>::MIN.saturating_add(index as $repr))
            }

            fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                write!(f, concat!($prefix, "{}"), self.0)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = ();

            fn from_str(text: &str) -> Result<Self, ()> {
                text.strip_prefix($prefix).and_then(|number| number.parse().ok()).map(Self).ok_or(())
            }
        }
    };
}
pub(crate) use define_id;

define_id!(ColonistId(u32), "C");
define_id!(StationId(u32), "S");
define_id!(RoomId(u32), "R");
define_id!(ZoneId(u32), "Z");
define_id!(BeltId(u32), "B");
define_id!(RouteId(u32), "T");
// A large factory would use up 32 bits of these in an afternoon.
define_id!(JobId(u64), "J");
define_id!(ItemId(u64), "I");
