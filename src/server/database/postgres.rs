//! One session with PostgreSQL, for a thread that may block. Statements are pipelined: they queue until an
//! answer is needed, and then all go in one trip.

use std::{collections::HashMap, error::Error, future::poll_fn, time::Duration};

use futures_util::{FutureExt, future::maybe_done};
use rusqlite::types::Value;
use tokio::{runtime::Handle, task::JoinHandle, time::timeout};
use tokio_postgres::{
    AsyncMessage, Client, Statement,
    types::{ToSql, Type},
};

use super::{DatabaseError, PostgresAddress, Result, pool::News, rows::Row};

type Parameter = Box<dyn ToSql + Sync + Send>;

pub enum SessionEvent {
    /// From another server.
    News(Vec<News>),
    Ended,
}

pub struct Session {
    client: Client,
    /// The task that reads and writes the socket.
    driver: JoinHandle<()>,
    /// How long an answer may take. A dead line looks no different from a slow one.
    patience: Duration,
    prepared: HashMap<String, Statement>,
    queued: Vec<(Statement, Vec<Parameter>)>,
}

impl From<tokio_postgres::Error> for DatabaseError {
    fn from(error: tokio_postgres::Error) -> DatabaseError {
        // PostgreSQL's own detail is left out, because it can quote a row, and so a password's hash.
        DatabaseError::Failed(match (error.as_db_error(), error.source()) {
            (Some(refusal), _) => refusal.message().into(),
            (None, Some(cause)) => format!("{error}: {cause}"),
            (None, None) => error.to_string(),
        })
    }
}

impl Session {
    pub async fn connect(
        address: &PostgresAddress,
        patience: Duration,
        hear: impl Fn(SessionEvent) + Send + 'static,
    ) -> Result<Session> {
        let (client, mut connection) = within(patience, address.config.connect(address.tls.clone())).await?;
        if !matches!(connection.parameter("server_encoding"), Some("UTF8" | "SQL_ASCII")) {
            return Err(DatabaseError::Failed("the database’s encoding must be UTF8".into()));
        }
        let driver = tokio::spawn(async move {
            while let Some(message) = poll_fn(|context| connection.poll_message(context)).await {
                match message {
                    Ok(AsyncMessage::Notification(notification)) => {
                        if let Some(news) = News::from_others(notification.payload()) {
                            hear(SessionEvent::News(news));
                        }
                    }
                    Ok(_) => {}
                    Err(error) => {
                        tracing::warn!(error = %DatabaseError::from(error), "the session has ended");
                        break;
                    }
                }
            }
            drop(connection);
            hear(SessionEvent::Ended);
        });
        Ok(Session { client, driver, patience, prepared: HashMap::new(), queued: Vec::new() })
    }

    pub(super) fn is_closed(&self) -> bool {
        self.client.is_closed()
    }

    pub(super) fn run_script(&mut self, script: &str) -> Result<()> {
        self.flush()?;
        self.wait_for(self.client.batch_execute(script))
    }

    pub(super) fn queue(&mut self, sql: &str, values: Vec<Value>) -> Result<()> {
        if !self.prepared.contains_key(sql) {
            let statement = self.wait_for(self.client.prepare(&sql.replace('?', "$")))?;
            self.prepared.insert(sql.into(), statement);
        }
        let statement = self.prepared[sql].clone();
        let parameters = values.into_iter().zip(statement.params()).map(parameter).collect();
        self.queued.push((statement, parameters));
        Ok(())
    }

    pub(super) fn query_each(&mut self, sql: &str, lists: Vec<Vec<Value>>) -> Result<Vec<Vec<Row>>> {
        if lists.is_empty() {
            return Ok(Vec::new());
        }
        let earlier = self.queued.len();
        for values in lists {
            self.queue(sql, values)?;
        }
        let answers = self.flush()?;
        Ok(answers[earlier..].iter().map(|rows| rows.iter().map(values_in).collect()).collect())
    }

    /// Sends what is queued, and returns each statement's rows.
    pub(super) fn flush(&mut self) -> Result<Vec<Vec<tokio_postgres::Row>>> {
        let queued = std::mem::take(&mut self.queued);
        self.wait_for(async {
            let mut sent = Vec::new();
            for (statement, parameters) in &queued {
                let mut query = Box::pin(maybe_done(async {
                    let parameters: Vec<_> = parameters.iter().map(|each| each.as_ref() as _).collect();
                    self.client.query(statement, &parameters).await
                }));
                // A query is sent when it is first polled, and locks must be asked for in their order.
                query.as_mut().now_or_never();
                sent.push(query);
            }
            let mut answers = Vec::new();
            for mut query in sent {
                query.as_mut().await;
                answers.push(query.as_mut().take_output().expect("it has just been awaited")?);
            }
            Ok(answers)
        })
    }

    fn wait_for<T>(&self, work: impl Future<Output = Answer<T>>) -> Result<T> {
        Handle::current().block_on(within(self.patience, work))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // Left to itself, it would first wait for answers that may never come.
        self.driver.abort();
    }
}

type Answer<T> = std::result::Result<T, tokio_postgres::Error>;

async fn within<T>(patience: Duration, work: impl Future<Output = Answer<T>>) -> Result<T> {
    match timeout(patience, work).await {
        Ok(answer) => Ok(answer?),
        Err(_) => Err(DatabaseError::Failed(format!("no answer in {} seconds", patience.as_secs()))),
    }
}

fn parameter((value, kind): (Value, &Type)) -> Parameter {
    match value {
        Value::Integer(number) => Box::new(number),
        Value::Real(number) => Box::new(number),
        // PostgreSQL's text cannot hold a NUL, and one player's must not fail everyone's transaction.
        Value::Text(text) => Box::new(text.replace('\0', "\u{fffd}")),
        Value::Blob(bytes) => Box::new(bytes),
        Value::Null if *kind == Type::INT8 => Box::new(None::<i64>),
        Value::Null if *kind == Type::BYTEA => Box::new(None::<Vec<u8>>),
        Value::Null => Box::new(None::<String>),
    }
}

fn values_in(row: &tokio_postgres::Row) -> Row {
    let mut values = Vec::new();
    for (index, column) in row.columns().iter().enumerate() {
        values.push(match *column.type_() {
            Type::BOOL => row.get::<_, Option<bool>>(index).into(),
            Type::INT4 => row.get::<_, Option<i32>>(index).into(),
            Type::INT8 => row.get::<_, Option<i64>>(index).into(),
            Type::TEXT => row.get::<_, Option<String>>(index).into(),
            Type::BYTEA => row.get::<_, Option<Vec<u8>>>(index).into(),
            _ => Value::Null,
        });
    }
    values
}
