use serde::Serialize;

/// One case's explanation as a line of JSON: `{"case":1,"answer":2,"route":[...]}`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Json {
    fields: String,
}

impl Json {
    /// The `answer`, and under `name` the `evidence` for it.
    ///
    /// # Panics
    /// If a value has no JSON form, like a map whose keys are not strings.
    pub fn new(answer: impl Serialize, name: &str, evidence: impl Serialize) -> Self {
        Self { fields: format!("\"answer\":{},{}:{}", json(answer), json(name), json(evidence)) }
    }

    pub(crate) fn line(&self, case: usize) -> String {
        format!("{{\"case\":{case},{}}}\n", self.fields)
    }
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("an explanation has a JSON form")
}
