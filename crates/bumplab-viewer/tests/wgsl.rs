//! All of the workspace's WGSL, checked with no browser.

use std::fs;
use std::path::{Path, PathBuf};

use bumplab_viewer::{shaders, step_wgsl};
use naga::valid::{Capabilities, ValidationFlags, Validator};
use syn::visit::Visit;

/// The text of each file with this extension in or below a folder.
fn sources(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| match path.extension() {
        _ if path.is_dir() => sources(&path, extension),
        Some(found) if found == extension => {
            vec![(path.clone(), fs::read_to_string(path).unwrap())]
        }
        _ => Vec::new(),
    });
    found.collect()
}

/// Each crate's name and source folder.
fn crates() -> impl Iterator<Item = (String, PathBuf)> {
    let folders =
        fs::read_dir(bumplab_testkit::workspace().join("crates")).unwrap().map(Result::unwrap);
    let crates =
        folders.map(|entry| (entry.file_name().into_string().unwrap(), entry.path().join("src")));
    crates.filter(|(_, source)| source.is_dir())
}

#[test]
fn every_shader_is_valid_with_no_optional_feature() {
    for (name, source) in &shaders() {
        let module = naga::front::wgsl::parse_str(source)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(source, name)));
        Validator::new(ValidationFlags::all(), Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string_with_path(source, name)));
        assert!(module.entry_points.len() >= 2, "{name} has a vertex and a fragment stage");
    }
}

#[test]
fn every_file_is_part_of_a_shader() {
    let files: Vec<_> = crates().flat_map(|(_, folder)| sources(&folder, "wgsl")).collect();
    let shaders = shaders();
    assert!(files.len() > shaders.len());
    for (path, text) in files {
        // A step's constants go in between two of its paragraphs.
        let holds_all = |source: &str| text.split("\n\n").all(|part| source.contains(part));
        assert!(shaders.iter().any(|(_, source)| holds_all(source)), "{}", path.display());
    }
}

#[test]
fn a_shaders_constants_have_the_values_of_rusts() {
    let value = |step: &str, name: &str| -> f32 {
        let wgsl = step_wgsl(step);
        let (_, rest) = wgsl.split_once(&format!("const {name} = ")).unwrap();
        rest.split(';').next().unwrap().parse().unwrap()
    };
    assert_eq!(value("light", "AMBIENT"), light::AMBIENT);
    assert_eq!(value("genmap", "CELL"), genmap::CELL as f32);
    assert_eq!(value("noise", "STEP"), noise::STEP);
    assert_eq!(value("parallax", "HALVINGS"), parallax::HALVINGS as f32);
}

#[test]
fn no_steps_file_repeats_a_constant_of_its_rust() {
    for (_, folder) in crates().filter(|(name, _)| !name.starts_with("bumplab")) {
        let rust: String = sources(&folder, "rs").into_iter().map(|(_, text)| text).collect();
        for (path, text) in sources(&folder, "wgsl") {
            let constants = text.lines().filter_map(|line| line.strip_prefix("const "));
            for name in constants.filter_map(|rest| rest.split([' ', ':']).next()) {
                let repeated = rust.contains(&format!("const {name}:"));
                assert!(!repeated, "{}: take {name} from Rust, in shaders.rs", path.display());
            }
        }
    }
}

/// What a function takes and gives, as far as WGSL and Rust can be compared.
#[derive(Debug)]
struct Signature {
    name: String,
    /// Their names. One that Rust takes apart in a pattern has an empty name.
    parameters: Vec<String>,
    has_result: bool,
}

impl Signature {
    /// Whether two functions have one name, both give a result or neither, take equally many
    /// parameters, and keep those of one name in one order.
    fn is_twin_of(&self, other: &Self) -> bool {
        let shared = |one: &Self, other: &Self| {
            let names = one.parameters.iter().filter(|name| other.parameters.contains(name));
            names.cloned().collect::<Vec<_>>()
        };
        let may_differ = OTHER_PARAMETERS.iter().any(|(name, _)| *name == self.name);
        self.name == other.name
            && self.has_result == other.has_result
            && (self.parameters.len() == other.parameters.len() || may_differ)
            && shared(self, other) == shared(other, self)
    }
}

/// The twins that cannot take equally many parameters, and why.
const OTHER_PARAMETERS: [(&str, &str); 5] = [
    ("sample", "Rust's texture holds its own wrapping"),
    ("gradient", "Rust takes any 3 × 3 kernel, and WGSL four neighbours"),
    ("corner", "Rust's field holds the seed, and can tile"),
    ("noise_at", "Rust's closure holds the seed"),
    ("fbm", "Rust's closure holds the point and the seed"),
];

/// The functions of a step's WGSL file. A file may call those of others, so it is parsed as part of the
/// first shader that includes it.
fn wgsl_functions(step: &str) -> Vec<Signature> {
    let (shaders, file) = (shaders(), step_wgsl(step));
    let (source, start) = shaders
        .iter()
        .find_map(|(_, source)| Some((source, source.find(&file)?)))
        .expect("a shader includes the file");
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let in_file = module.functions.iter().filter(|&(handle, _)| {
        let span = module.functions.get_span(handle).to_range().unwrap();
        (start..start + file.len()).contains(&span.start)
    });
    let signature = |(_, function): (_, &naga::Function)| Signature {
        name: function.name.clone().unwrap(),
        parameters: function
            .arguments
            .iter()
            .map(|argument| argument.name.clone().unwrap())
            .collect(),
        has_result: function.result.is_some(),
    };
    in_file.map(signature).collect()
}

/// The functions and methods of one Rust file, but for those of modules within it, such as tests.
fn rust_functions(file: &str) -> Vec<Signature> {
    struct Found(Vec<Signature>);

    impl Visit<'_> for Found {
        fn visit_item_mod(&mut self, _: &syn::ItemMod) {}

        fn visit_signature(&mut self, signature: &syn::Signature) {
            let mut parameters: Vec<_> = signature.inputs.iter().filter_map(parameter).collect();
            // WGSL takes these two as one vector.
            parameters.dedup_by(|second, first| first == "x" && second == "y");
            let has_result = matches!(signature.output, syn::ReturnType::Type(..));
            self.0.push(Signature { name: signature.ident.to_string(), parameters, has_result });
        }
    }

    let mut found = Found(Vec::new());
    found.visit_file(&syn::parse_file(file).unwrap());
    found.0
}

/// The name of a Rust parameter. A closure does not count: WGSL calls a function by name instead.
fn parameter(input: &syn::FnArg) -> Option<String> {
    let syn::FnArg::Typed(typed) = input else { return Some("self".into()) };
    match (&*typed.pat, &*typed.ty) {
        (_, syn::Type::ImplTrait(_)) => None,
        (syn::Pat::Ident(pattern), _) => Some(pattern.ident.to_string()),
        _ => Some(String::new()),
    }
}

#[test]
fn every_function_of_a_step_has_a_twin_in_its_rust() {
    let mut lacking = Vec::new();
    for (step, folder) in crates().filter(|(name, _)| !name.starts_with("bumplab")) {
        let rust: Vec<_> =
            sources(&folder, "rs").iter().flat_map(|(_, text)| rust_functions(text)).collect();
        for (path, _) in sources(&folder, "wgsl") {
            let functions = wgsl_functions(&step);
            assert!(!functions.is_empty(), "no function was found in {}", path.display());
            let alone =
                functions.iter().filter(|wgsl| !rust.iter().any(|rust| rust.is_twin_of(wgsl)));
            lacking.extend(
                alone.map(|wgsl| format!("{step}: {}({})", wgsl.name, wgsl.parameters.join(", "))),
            );
        }
    }
    assert!(lacking.is_empty(), "these have no twin in Rust:\n{}", lacking.join("\n"));
}

#[test]
fn only_a_real_function_with_like_parameters_is_a_twin() {
    let parameters = vec!["normal".into(), "to_light".into()];
    let wgsl = Signature { name: "lit".into(), parameters, has_result: true };
    let has_twin = |rust| rust_functions(rust).iter().any(|rust| rust.is_twin_of(&wgsl));
    assert!(has_twin("fn lit(normal: V, to_light: V) -> V { normal }"));
    for rust in [
        "// fn lit(normal: V, to_light: V) -> V { normal }",
        "fn lit_twice(normal: V, to_light: V) -> V { normal }",
        "mod tests { fn lit(normal: V, to_light: V) -> V { normal } }",
        "fn lit(to_light: V, normal: V) -> V { normal }",
        "fn lit(normal: V) -> V { normal }",
        "fn lit(normal: V, to_light: V) {}",
    ] {
        assert!(!has_twin(rust), "{rust}");
    }
}
