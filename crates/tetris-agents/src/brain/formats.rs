//! Brains as bytes and as TOML.

use tetris_files::Envelope;
use tetris_settings::{Choice, Field, Given, Label, NamedFiles, Reader};

use crate::{Brain, BrainError, Builtin, builtin::File};

const ENVELOPE: Envelope = Envelope::new("brain", *b"BRAN", 1);

impl Brain {
    /// The contents of a `.brain` file. Equal brains give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&self.to_stored())
    }

    /// Reads the contents of a `.brain` file.
    ///
    /// # Errors
    /// If they are damaged, of another kind or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BrainError> {
        Ok(Self::from_stored(ENVELOPE.open(bytes)?).map_err(|how| ENVELOPE.damaged(how))?)
    }

    /// TOML that [`Brain::from_toml`] reads back exactly.
    pub fn to_toml(&self) -> String {
        self.mind().to_toml()
    }

    /// Reads what [`Brain::to_toml`] writes. A linear brain is a `[weights]` table of feature
    /// name = number.
    ///
    /// # Errors
    /// Names the key that is unknown or out of range.
    pub fn from_toml(text: &str) -> Result<Self, BrainError> {
        let mut reader = Reader::new(Given::from_toml(text)?, NamedFiles::default());
        let read = Choice::new(Self::toml_readers()).read(Label::new("kind", ""), &mut reader)?;
        let brain = read(&mut reader)?;
        reader.finish(&[])?;
        Ok(brain)
    }
}

impl Builtin {
    /// Its brain.
    pub fn brain(&self) -> Brain {
        self.read().expect("the tests read every built-in brain")
    }

    pub(crate) fn read(&self) -> Result<Brain, BrainError> {
        match self.file {
            File::Toml(text) => Brain::from_toml(text),
            File::Brain(Some(bytes)) => Brain::from_bytes(bytes),
            File::Brain(None) => {
                let path = format!("brains/{}.brain", self.name());
                Brain::from_bytes(&tetris_files::read(path.as_ref())?)
            }
        }
    }
}
