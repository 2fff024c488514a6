//! Selects the method of a job by its name or its settings file.

use std::mem::discriminant;
use std::path::Path;

use anyhow::{Result, ensure};
use namesakes_algorithm::Method;
use namesakes_core::{Message, Parameter};

use crate::settings;

/// With neither argument, the default method. With both, they must name the same one.
pub fn select_method(name: Option<&str>, config: Option<&Path>) -> Result<Method> {
    let default_name = name.unwrap_or(Method::NAMES[0]);
    let named = settings::method_named(default_name)?;
    let Some(config) = config else { return Ok(named) };
    let method = settings::read_config(config, default_name)?;
    ensure!(
        name.is_none() || discriminant(&method) == discriminant(&named),
        Message::from(Parameter::Method)
            + format!(" {default_name} is not the method that ")
            + Parameter::Config
            + " names; give one of them"
    );
    Ok(method)
}
