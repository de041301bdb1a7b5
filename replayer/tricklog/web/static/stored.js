// What must outlast a reload. Where the browser keeps nothing, it lasts as long as the page.

const inMemory = new Map();

export function stored(name, otherwise) {
  const key = `${location.pathname} ${name}`;
  return {
    get() {
      try {
        return JSON.parse(inMemory.get(key) || localStorage.getItem(key)) || otherwise;
      } catch (error) {
        return otherwise;
      }
    },
    set(value) {
      try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        inMemory.delete(key);
      } catch (error) {
        inMemory.set(key, JSON.stringify(value));
      }
    },
  };
}
