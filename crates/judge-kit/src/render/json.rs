use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::value::{RawValue, to_raw_value};

/// One case's explanation as a line of JSON: `{"case":1,"answer":2,"route":[...]}`.
#[derive(Clone, Debug)]
pub struct Json {
    // A `Value` would sort the fields of these, and could not hold an answer of 128 bits.
    answer: Box<RawValue>,
    name: String,
    evidence: Box<RawValue>,
}

impl Json {
    /// The `answer`, and under `name` the `evidence` for it.
    ///
    /// # Panics
    /// If a value has no JSON form, like a map whose keys are not strings.
    pub fn new(answer: impl Serialize, name: &str, evidence: impl Serialize) -> Self {
        Self {
            answer: to_raw_value(&answer).expect("an answer has a JSON form"),
            name: name.to_owned(),
            evidence: to_raw_value(&evidence).expect("the evidence has a JSON form"),
        }
    }

    pub(crate) fn line(&self, case: usize) -> String {
        let mut line = Vec::new();
        self.write(case, &mut serde_json::Serializer::new(&mut line))
            .expect("a `Vec` takes any JSON");
        String::from_utf8_lossy(&line).into_owned() + "\n"
    }

    fn write<S: Serializer>(&self, case: usize, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        object.serialize_entry("case", &case)?;
        object.serialize_entry("answer", &self.answer)?;
        object.serialize_entry(&self.name, &self.evidence)?;
        object.end()
    }
}

impl PartialEq for Json {
    fn eq(&self, other: &Self) -> bool {
        self.line(0) == other.line(0)
    }
}

impl Eq for Json {}
