/** Whether it has the form of one of Discord's ids. A host may give chats, servers and messages any id. */
export function isSnowflake(id = ''): boolean {
  return /^\d{17,20}$/.test(id);
}

/** Whether Discord made the first id after the second. */
export function isNewer(id: string, than: string): boolean {
  return id.length === than.length ? id > than : id.length > than.length;
}
